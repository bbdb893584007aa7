#include "judge/result_codec.hpp"

#include <cstring>

#include "base/hash.hpp"

namespace grader {
namespace {

/// Raise it with any change to the lists below.
constexpr std::string_view codec_version = "grader result 2\n";

// Each of these names every field of its type, so a new one does not compile until it is added.

template <typename Visit>
void fields(Message& of, Visit& visit) {
  auto& [a, b] = of;
  visit(a, b);
}
template <typename Visit>
void fields(Excerpt& of, Visit& visit) {
  auto& [a, b] = of;
  visit(a, b);
}
template <typename Visit>
void fields(SubtaskResult& of, Visit& visit) {
  auto& [a, b, c, d] = of;
  visit(a, b, c, d);
}
template <typename Visit>
void fields(TestResult& of, Visit& visit) {
  auto& [a, b, c, d, e, f, g, h, i, remark] = of;
  visit(a, b, c, d, e, f, g, h, i);
}
template <typename Visit>
void fields(Failure& of, Visit& visit) {
  auto& [a, b, c, d, e, f, g, whole_output] = of;
  visit(a, b, c, d, e, f, g);
}
template <typename Visit>
void fields(input::GridPicture::Cell& of, Visit& visit) {
  auto& [a, b] = of;
  visit(a, b);
}
template <typename Visit>
void fields(input::GridPicture& of, Visit& visit) {
  auto& [a, b] = of;
  visit(a, b);
}
template <typename Visit>
void fields(input::GraphPicture::Edge& of, Visit& visit) {
  auto& [a, b, c] = of;
  visit(a, b, c);
}
template <typename Visit>
void fields(input::GraphPicture& of, Visit& visit) {
  auto& [a, b, c, d, e] = of;
  visit(a, b, c, d, e);
}
template <typename Visit>
void fields(Counterexample& of, Visit& visit) {
  auto& [a, b, c, d, e, f, g, h, i, j] = of;
  visit(a, b, c, d, e, f, g, h, i, j);
}
template <typename Visit>
void fields(Crash& of, Visit& visit) {
  auto& [a, b, c, d, e, f] = of;
  visit(a, b, c, d, e, f);
}
template <typename Visit>
void fields(Growth::Point& of, Visit& visit) {
  auto& [a, b, c, d] = of;
  visit(a, b, c, d);
}
template <typename Visit>
void fields(Growth& of, Visit& visit) {
  auto& [a, b, c, d, e, f] = of;
  visit(a, b, c, d, e, f);
}
template <typename Visit>
void fields(Explanation& of, Visit& visit) {
  auto& [a, b, c, d, e, f, g, h] = of;
  visit(a, b, c, d, e, f, g, h);
}
template <typename Visit>
void fields(Result& of, Visit& visit) {
  auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s] = of;
  visit(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s);
}

/// Walks a value to write it, or to fill it from what was written.
class Coder {
 public:
  explicit Coder(std::optional<std::string_view> source) : source_(source) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (code(values), ...);
  }

  const std::string& written() const { return written_; }

 private:
  void code_bytes(void* data, std::size_t size) {
    if (!source_) {
      written_.append(static_cast<const char*>(data), size);
      return;
    }
    std::memcpy(data, source_->data(), std::min(size, source_->size()));
    source_->remove_prefix(std::min(size, source_->size()));
  }

  std::size_t code_count(std::size_t count) {
    code_bytes(&count, sizeof count);
    return count;
  }

  template <typename Value>
  void code(Value& value) {
    if constexpr (requires { fields(value, *this); }) {
      fields(value, *this);
    } else {
      static_assert(std::has_unique_object_representations_v<Value>);
      code_bytes(&value, sizeof value);
    }
  }

  void code(double& number) { code_bytes(&number, sizeof number); }

  void code(std::string& text) {
    text.resize(code_count(text.size()));
    code_bytes(text.data(), text.size());
  }

  template <typename Value>
  void code(std::vector<Value>& values) {
    values.resize(code_count(values.size()));
    for (Value& value : values) code(value);
  }

  template <typename Value>
  void code(std::optional<Value>& value) {
    if (code_count(value.has_value()) == 0) return;
    code(value ? *value : value.emplace());
  }

  void code(input::Picture& picture) {
    if (code_count(picture.index()) != picture.index()) picture = input::GraphPicture{};
    std::visit([this](auto& kind) { this->code(kind); }, picture);
  }

  std::optional<std::string_view> source_;
  std::string written_;
};

}  // namespace

std::string encode_result(const Result& result) {
  Result copy = result;
  Coder coder(std::nullopt);
  coder(copy);
  return std::string(codec_version) + Hasher().add(coder.written()).digest() + coder.written();
}

std::optional<Result> decode_result(std::string_view bytes) {
  const std::size_t start = codec_version.size() + Hasher::digest_length;
  if (!bytes.starts_with(codec_version) || bytes.size() < start ||
      Hasher().add(bytes.substr(start)).digest() !=
          bytes.substr(codec_version.size(), Hasher::digest_length))
    return std::nullopt;
  Result result;
  Coder(bytes.substr(start))(result);
  return result;
}

}  // namespace grader
