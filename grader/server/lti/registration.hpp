#pragma once

#include "server/identity/provider_client.hpp"

namespace grader::server::lti {

/// LTI's dynamic registration: reads the platform's configuration, tells it of the server at
/// `own_url`, and returns what to keep of it. Throws InputError and ProviderFault.
Provider register_at(ProviderClient& client, const std::string& configuration_url,
                     const std::string& token, const std::string& own_url);

}  // namespace grader::server::lti
