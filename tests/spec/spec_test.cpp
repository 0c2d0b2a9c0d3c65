#include "spec/spec.hpp"

#include <fmt/format.h>

#include "spec/bundle.hpp"
#include "support/catch.hpp"
#include "support/errors.hpp"
#include "support/streams.hpp"
#include "support/temporary_folder.hpp"

namespace fuzzysim::spec {
namespace {

using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

const std::string header = "fuzzysim: 1\n";

std::string errors_in(const Spec& spec) {
  std::string text;
  for (const Diagnostic& each : spec.diagnostics.located(spec.sources.files)) {
    text += fmt::format("{}{}:{} {}{}{}", text.empty() ? "" : "\n", each.line, each.column,
                        each.message, each.hint.empty() ? "" : " | ", each.hint);
  }
  return text;
}
std::string errors_in(const std::string& body) { return errors_in(parse("x.yaml", header + body)); }

std::uint64_t meaning_of(const std::string& bytes) {
  const Spec spec = parse("x.yaml", bytes);
  REQUIRE(errors_in(spec).empty());
  return hash_of(spec.root);
}

TEST_CASE("a file means the same however an editor saved it") {
  const std::uint64_t plain = meaning_of("fuzzysim: 1\nparams:\n  a: 1 + 2\n");
  CHECK(meaning_of("\357\273\277fuzzysim: 1\r\n\r\nparams:\r\n  a: 1 + 2\r\n") == plain);
  CHECK(meaning_of(test::utf16_bytes(u"\uFEFFfuzzysim: 1\nparams:\n  a: 1 + 2\n", false)) == plain);
  CHECK(meaning_of("fuzzysim:\302\2401\nparams:\n  a: 1\302\240+ 2\n") == plain);
  CHECK(meaning_of("---\nFuzzySim: 1 # note\nPARAMS: {a: {Default: '1+2'}}\n...\n") == plain);
  CHECK(meaning_of("fuzzysim: 1\nparams:\n  a: 1 + 3\n") != plain);
}

TEST_CASE("merge keys fill in what a map does not say, the first of a list winning") {
  const Spec spec = parse("x.yaml", header + R"(objects:
  a: &a {radius: 1, slots: 1}
  b: &b {radius: 2, solid: true}
  c: {slots: 3, <<: [*a, *b]}
)");
  const Node& merged = spec.root["objects"]["c"];
  CHECK(merged["radius"].text == "1");
  CHECK(merged["slots"].text == "3");
  CHECK(merged["solid"].text == "true");
}

TEST_CASE("a kind starts from the one that it extends, wherever that is declared") {
  const Spec spec = parse("x.yaml", header + R"(objects:
  c: {extends: b, vars: {v: {rate: 3}}}
  b: {extends: a, radius: 2}
  a: {radius: 1, vars: {v: 5}}
)");
  const Node& kind = spec.root["objects"]["c"];
  CHECK(kind["radius"].text == "2");
  CHECK(kind["extends"].text == "b");
  CHECK(kind["vars"]["v"]["start"].text == "5");
  CHECK(kind["vars"]["v"]["rate"].text == "3");
  CHECK(errors_in("objects: {a: {extends: b}, b: {extends: a}}") ==
        "2:41 'a' ends up extending itself");
}

TEST_CASE("mistakes of form are all reported, each with its place") {
  CHECK(errors_in("wrld: {}\nrun: {sed: 1, step: [1, 2, 3]}") ==
        "2:1 unknown key 'wrld' | did you mean 'world'?\n"
        "3:7 unknown key 'sed' in 'run' | did you mean 'seed'?\n"
        "3:21 expected a value or a pair, not a list of 3");
  CHECK(errors_in("agents:\n  a:\n    vars:\n      v:\n      rate: 1") ==
        "6:7 'rate' is level with the empty 'v' | indent it, or write 'v: {}'");
  CHECK(errors_in("params: {a: 1, a: 2}") == "2:16 'a' is given twice");
  CHECK(errors_in("run: {seed: 1, Seed: 2}") == "2:16 'Seed' is given twice");
  CHECK(errors_in("run:\n\tseed: 1") == "3:1 this line is indented with a tab | YAML needs spaces");
  CHECK_THAT(errors_in("run: {seed:1}"), EndsWith("put a space after ':'"));
  CHECK_THAT(errors_in("params:\n  a: !b"), EndsWith("write 'not'"));
  CHECK_THAT(errors_in("run: {}\n---\nrun: {}"), StartsWith("4:1 a second document"));
  CHECK(errors_in("spawn: {count: 2}") == "2:8 this needs 'kind'");
  CHECK_THAT(errors_in("events: {at: 0, wait: 1, log: a}"),
             StartsWith("2:26 'log' cannot share an entry with 'wait'"));
  CHECK(errors_in("events: {at: 0, log: a, radius: 1}") == "2:25 'log' has no 'radius'");
  CHECK(errors_in("params:\n  é: \"1 +\n    ? 2\"").substr(0, 3) == "4:5");
}

TEST_CASE("an expression that YAML splits at a comma gives one error, which says so") {
  const std::string said =
      "YAML splits this expression at its comma | inside {...} or [...], put the expression in "
      "quotes";
  CHECK(errors_in("params: {a: min(1, max(2, 3)) + 1, b: 2}") == "2:13 " + said);
  CHECK(errors_in("world:\n  size: [min(1, 2), 3]") == "3:10 " + said);
}

TEST_CASE("a file must state a version that is known") {
  CHECK_THAT(errors_in(parse("x", "run: {}")), EndsWith("start it with 'fuzzysim: 1'"));
  CHECK(errors_in(parse("x", "fuzzysim: 2\nnew: 1")) ==
        "1:11 this fuzzysim reads format version 1, not '2'");
  CHECK_THAT(errors_in(parse("x", "# nothing\n")), StartsWith("1:1 the file is empty"));
}

TEST_CASE("what passes a limit is refused by name") {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i)
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  CHECK(errors_in(bomb).find("the limit of 250000 nodes") != std::string::npos);
  CHECK_THAT(errors_in("a: " + std::string(100, '[') + std::string(100, ']')),
             EndsWith("the limit of 64"));
  CHECK_THAT(errors_in("a: &a [*a]"), EndsWith("inside the very thing that it names"));
  CHECK_THAT(test::error_of([] { parse("x", std::string((16 << 20) + 1, ' ')); }),
             EndsWith("16 MiB for a spec file"));
}

TEST_CASE("includes merge once each, with the includer on top") {
  const test::TemporaryFolder folder;
  std::filesystem::create_directory(folder / "sub");
  folder.write("sub/base.yaml",
               header + "params: {a: {default: 1, range: [0, 9]}, b: 1}\nspawn: base");
  folder.write("sub/more.yaml", header + "include: base.yaml\nparams: {b: 2}\nspawn: more");
  const Spec spec = load(folder.write(
      "main.yaml",
      header + "include: [sub/base.yaml, sub\\more.yaml]\nparams: {a: 3}\nspawn: main"));
  REQUIRE(errors_in(spec).empty());
  CHECK(spec.root["params"]["a"]["default"].text == "3");
  CHECK(spec.root["params"]["a"]["range"].usable());
  CHECK(spec.root["params"]["b"]["default"].text == "2");
  std::string spawned;
  for (const Node& entry : spec.root["spawn"]) spawned += entry["kind"].text + ' ';
  CHECK(spawned == "base more main ");

  SECTION("and a compiled model holds them all") {
    const std::string bytes = bundle(spec.sources);
    std::filesystem::remove_all(folder / "sub");
    const Spec reopened = parse("elsewhere/x.fzm", bytes);
    CHECK(hash_of(reopened.root) == hash_of(spec.root));
    CHECK(reopened.sources.files[1].name == "sub/base.yaml");
    CHECK(bundle(reopened.sources) == bytes);
  }
  SECTION("but not in a circle, nor from nowhere") {
    folder.write("sub/base.yaml", header + "include: ../main.yaml");
    CHECK(errors_in(load(folder / "main.yaml")) == "2:10 '../main.yaml' ends up including itself");
    std::filesystem::remove(folder / "sub/more.yaml");
    CHECK(errors_in(load(folder / "main.yaml")).find("more.yaml: cannot read: no such file") !=
          std::string::npos);
  }
}

TEST_CASE("a compiled model that is cut short or changed anywhere is refused") {
  const std::string bytes = bundle(parse("x.yaml", header + "params: {a: 1}").sources);
  for (std::size_t i = 4; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 1;
    CHECK_THROWS_AS(parse("x.fzm", changed), InputError);
    CHECK_THROWS_AS(parse("x.fzm", bytes.substr(0, i)), InputError);
  }
}

TEST_CASE("a compiled model of version 1 opens") {
  const Spec spec = load(FUZZYSIM_SOURCE_DIR "/tests/spec/version_1.fzm");
  CHECK(errors_in(spec).empty());
  CHECK(spec.sources.files.size() == 4);
  CHECK(spec.root["agents"]["villager"]["goals"]["eat"]["priority"].text == "hunger * 90");
}

}  // namespace
}  // namespace fuzzysim::spec
