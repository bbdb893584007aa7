#pragma once

// Takes JSON that programs on this machine post to it. Any web page can make a browser send a
// request to a local port, so what comes from a page is refused.

#include <functional>
#include <stop_token>
#include <string>

#include "support/base/message.hpp"

namespace grader {

struct PostHandlers {
  std::function<void(int port)> on_ready;
  std::function<void(const std::string& body)>
      on_post;  ///< may throw InputError, which is the reply
  std::function<void(const Message& why)> on_refusal;
};

/// Listens on 127.0.0.1 until it is stopped. Port 0 is any free one. Throws InputError if the port
/// cannot be had.
void receive_posts(int port, std::size_t longest_body, const PostHandlers& handlers,
                   const std::stop_token& stop);

}  // namespace grader
