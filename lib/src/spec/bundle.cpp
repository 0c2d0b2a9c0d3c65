#include "spec/bundle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/hash.hpp"

namespace fuzzysim::spec {
namespace {

constexpr std::string_view magic = "\211FZM\r\n\032\n";
constexpr std::uint32_t plain_version = 1;
constexpr std::uint32_t version_with_data = 2;
constexpr std::size_t count_bytes = 4;
constexpr std::size_t checksum_bytes = 8;

void put(std::string& bytes, std::uint64_t number, std::size_t width = count_bytes) {
  for (std::size_t i = 0; i < width; ++i) bytes += static_cast<char>(number >> (8 * i));
}

void put_text(std::string& bytes, std::string_view text) {
  put(bytes, text.size());
  bytes += text;
}

class Reader {
 public:
  Reader(std::string_view bytes, std::string_view name) : rest_(bytes), name_(name) {}

  void require(bool sound) const {
    if (sound) return;
    throw InputError(fmt::format("'{}' is a compiled model that is damaged or cut short", name_));
  }
  std::string_view take(std::size_t size) {
    require(size <= rest_.size());
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::uint64_t number(std::size_t width = count_bytes) {
    const std::string_view bytes = take(width);
    std::uint64_t value = 0;
    for (std::size_t i = width; i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
    return value;
  }
  std::string text() { return std::string(take(number())); }
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  std::string_view name_;
};

}  // namespace

std::string bundle(const Sources& sources) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::absolute(sources.files[0].name).lexically_normal().parent_path();
  std::string body;
  put(body, sources.files.size());
  for (std::size_t i = 0; i < sources.files.size(); ++i) {
    const fs::path path = fs::absolute(sources.files[i].name).lexically_normal();
    put_text(body, path.lexically_proximate(folder).generic_string());
    put_text(body, sources.files[i].text);
    put(body, sources.includes[i].size());
    for (const std::uint32_t target : sources.includes[i]) put(body, target);
  }
  const auto is_read = [](const DataFile& file) { return file.problem.empty(); };
  const auto data_count = std::count_if(sources.data.begin(), sources.data.end(), is_read);
  if (data_count > 0) put(body, data_count);
  for (const DataFile& file : sources.data) {
    if (!is_read(file)) continue;
    put(body, file.named_in);
    for (const std::string* text : {&file.named_as, &file.bytes, &file.projection})
      put_text(body, *text);
  }
  std::string bytes(magic);
  put(bytes, data_count > 0 ? version_with_data : plain_version);
  put(bytes, hash_text(body), checksum_bytes);
  return bytes + body;
}

bool is_bundle(std::string_view bytes) { return bytes.starts_with(magic.substr(0, 4)); }

Sources unbundle(std::string_view bytes, std::string_view name) {
  Reader reader(bytes, name);
  reader.require(reader.take(magic.size()) == magic);
  const std::uint64_t version = reader.number();
  if (version < plain_version || version > version_with_data) {
    throw InputError(
        fmt::format("'{}' is a compiled model of version {}; this fuzzysim reads up to {}", name,
                    version, version_with_data));
  }
  const std::uint64_t checksum = reader.number(checksum_bytes);
  reader.require(checksum == hash_text(reader.rest()));

  Sources sources;
  const std::uint64_t count = reader.number();
  reader.require(count > 0 && count <= max_nodes);
  for (std::uint64_t i = 0; i < count; ++i) {
    sources.files.push_back({reader.text(), reader.text()});
    std::vector<std::uint32_t>& targets = sources.includes.emplace_back();
    for (std::uint64_t left = reader.number(); left > 0; --left) {
      targets.push_back(static_cast<std::uint32_t>(reader.number()));
      reader.require(targets.back() < count);
    }
  }
  for (std::uint64_t left = version == plain_version ? 0 : reader.number(); left > 0; --left) {
    DataFile& file = sources.data.emplace_back();
    file.named_in = static_cast<std::uint32_t>(reader.number());
    file.name = file.named_as = reader.text();
    file.bytes = reader.text();
    file.projection = reader.text();
  }
  reader.require(reader.rest().empty());
  return sources;
}

}  // namespace fuzzysim::spec
