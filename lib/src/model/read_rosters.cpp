// A population from CSV. Rows go in order of their keys, so their order in the file changes
// nothing.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "model/compiler.hpp"
#include "model/domain.hpp"
#include "model/script_binder.hpp"
#include "model/sheet.hpp"
#include "model/stages.hpp"

namespace fuzzysim::model {
namespace {

using trace::CsvReader;
using trace::excerpt;

constexpr float left_blank = std::numeric_limits<float>::quiet_NaN();

/// Shorter first, so that whole numbers go by their size.
struct KeyOrder {
  bool operator()(const std::string& a, const std::string& b) const {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  }
};

/// The entities of one table: by key, the place of each among those of all tables, from 1.
struct Directory {
  KindId kind{};
  std::map<std::string, std::size_t, KeyOrder> numbers;
};

/// pandas writes 7 as 7.0 in a column that has blanks.
std::string key_text(std::string_view cell) {
  cell = trim(cell);
  const bool padded = (cell.ends_with(".0") || cell.ends_with(",0")) &&
                      cell.find_first_not_of("-0123456789") == cell.size() - 2;
  return std::string(padded ? cell.substr(0, cell.size() - 2) : cell);
}

class RosterReader {
 public:
  RosterReader(Binding& binding, const Node& spawn, KindId kind,
               std::vector<Directory>& directories)
      : binding_(binding),
        spawn_(spawn),
        from_(spawn["from"]),
        kind_(kind),
        directories_(directories) {}

  /// `earlier` counts the entities of the tables before this one.
  Roll read(std::size_t earlier) {
    const std::size_t errors_before = binding_.diagnostics.error_count();
    choose_columns();
    if (from_["key"].usable()) declare_key();
    if (binding_.pair(from_["origin"]))
      origin_ = Compiler::constant(binding_, *from_["origin"].syntax);
    const spec::DataFile* file = binding_.data.find(from_["file"]);
    if (file == nullptr || binding_.diagnostics.error_count() != errors_before) return {};

    Sheet sheet(binding_, *file);
    sheet.for_each_row(headings_, [&](const CsvReader& row, std::span<const std::size_t> columns) {
      read_row(row, columns);
    });
    Directory& own = directories_.emplace_back(Directory{kind_});
    for (const auto& [key, row] : rows_)
      own.numbers.emplace_hint(own.numbers.end(), key, ++earlier);
    return finish(sheet);
  }

 private:
  struct Column {
    const Member* member = nullptr;  ///< Null for x and y.
    FieldId field{};
    std::size_t place = 0;  ///< In the file.
  };
  struct Row {
    std::size_t line = 0;
    std::vector<float> values;            ///< By column.
    std::vector<std::string> references;  ///< For the columns that hold entities.
  };

  void add_column(const Node& entry, const std::string& heading) {
    if (entry.key == "x" || entry.key == "y") {
      columns_.push_back({nullptr, entry.key == "x" ? FieldId::x : FieldId::y});
      headings_.push_back(heading);
      return;
    }
    const Member& member = variable_named(binding_, kind_, entry);
    const bool is_place = member.domain.type == Type::place;
    columns_.push_back({&member, member.field});
    headings_.push_back(is_place ? heading + ".x" : heading);
    if (!is_place) return;
    columns_.push_back({&member, member.y_field});
    headings_.push_back(heading + ".y");
  }

  void choose_columns() {
    const Node& listed = from_["columns"];
    if (!listed.present() && !spawn_["at"].present()) {
      for (const char* axis : {"x", "y"}) add_column({.key = axis}, axis);
    }
    for (const Node& entry : listed) {
      const bool is_bare = listed.form == Node::Form::list;
      if (entry.usable())
        binding_.attempt([&] {
          add_column(is_bare ? Node{.key = entry.text, .key_span = entry.span} : entry, entry.text);
        });
    }
    const auto has = [&](FieldId axis) {
      return std::any_of(columns_.begin(), columns_.end(),
                         [&](const Column& column) { return column.field == axis; });
    };
    if (has(FieldId::x) != has(FieldId::y))
      binding_.diagnostics.error(listed.key_span, "'x' and 'y' go together");
  }

  /// The kind and those that extend it keep the key as a label, which tables show.
  void declare_key() {
    headings_.push_back(from_["key"].text);
    key_field_ = binding_.field("#key", from_["key"].span);
    for (std::size_t i = 0; i < binding_.scopes.size(); ++i) {
      Kind& kind = binding_.model.kinds[i];
      if (!binding_.scope(kind_).family[i] || kind.variable(*key_field_) != nullptr) continue;
      if (binding_.scopes[i].members.contains("key"))
        binding_.diagnostics.error(from_["key"].key_span,
                                   fmt::format("{} already has a 'key'", binding_.scopes[i].noun),
                                   "rename that variable");
      if (binding_.key_labels == nullptr)
        binding_.key_labels = &binding_.kept_labels.emplace_back();
      binding_.scopes[i].members["key"] = {
          Member::Origin::built_in, {Type::label, binding_.key_labels}, *key_field_};
      kind.fields.push_back(*key_field_);
      kind.variables.push_back({"key", *key_field_, Type::label});
    }
  }

  void read_row(const CsvReader& reader, std::span<const std::size_t> places) {
    const std::string key =
        key_field_ ? key_text(reader.text(places.back())) : std::to_string(rows_.size());
    if (key.empty()) reader.fail(places.back(), "the key is missing");
    if (rows_.size() == max_entities)
      reader.fail(0, fmt::format("this passes the limit of {} entities", max_entities));
    const auto [entry, is_new] = rows_.try_emplace(key, Row{reader.line()});
    if (!is_new)
      reader.fail(places.back(),
                  fmt::format("the key {} is also on line {}", excerpt(key), entry->second.line));
    Row& row = entry->second;
    row.values.resize(columns_.size());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      Column& column = columns_[i];
      column.place = places[i];
      if (column.member == nullptr) {
        row.values[i] = coordinate(reader, column, column.field == FieldId::x);
      } else if (column.member->domain.type == Type::entity) {
        row.references.push_back(key_text(reader.text(column.place)));
      } else {
        row.values[i] = value(reader, column);
      }
    }
  }

  float coordinate(const CsvReader& reader, const Column& column, bool is_x) const {
    const double origin = is_x ? origin_.value : origin_.y;
    const float side = is_x ? binding_.model.size.x : binding_.model.size.y;
    const double metres = reader.number(column.place) - origin;
    if (!binding_.size_known || (metres >= 0 && metres <= side)) return static_cast<float>(metres);
    const bool in_map_units =
        !from_["origin"].present() && binding_.model.georeference.extent.west != 0;
    reader.fail(
        column.place,
        fmt::format(
            "{} is outside the world, which spans {} to {}{}", excerpt(reader.text(column.place)),
            number_text(origin), number_text(origin + side),
            in_map_units ? "; for the grid's own coordinates, give its corner as 'origin'" : ""));
  }

  float value(const CsvReader& reader, const Column& column) const {
    const Member& member = *column.member;
    const std::string text(trim(reader.text(column.place)));
    const bool blank = text.empty() ||
                       (member.domain.type != Type::label && is_one_of(text, {"NA", "NaN", "nan"}));
    if (blank && ((*member.node)["start"].present() || member.domain.type == Type::place))
      return left_blank;
    if (blank)
      reader.fail(column.place,
                  fmt::format("the cell is empty, and '{}' has no 'start' to fall back on",
                              member.node->key));
    if (member.domain.type == Type::place)
      return coordinate(reader, column, column.field == member.field);
    if (member.domain.type == Type::label) return label(reader, column, text);
    if (member.domain.type == Type::truth && is_one_of(lower(text), {"true", "yes"})) return 1;
    if (member.domain.type == Type::truth && is_one_of(lower(text), {"false", "no"})) return 0;
    const Variable& variable = binding_.kind(kind_).variables[member.variable];
    const Bounds bounds =
        member.domain.type == Type::truth
            ? Bounds::from(0, 1)
            : Bounds{variable.low, variable.high, member.origin == Member::Origin::stock};
    const double number = reader.number(column.place);
    const auto rounded = static_cast<float>(std::clamp(number, -Bounds::largest, Bounds::largest));
    try {
      require_within(rounded == bounds.low || rounded == bounds.high ? rounded : number, bounds,
                     variable.name, {});
    } catch (const Mistake& mistake) {
      reader.fail(column.place, mistake.message);
    }
    return rounded;
  }

  float label(const CsvReader& reader, const Column& column, const std::string& text) const {
    const Labels& labels = *column.member->domain.labels;
    auto found = std::find(labels.begin(), labels.end(), text);
    if (found == labels.end())
      found = std::find_if(labels.begin(), labels.end(),
                           [key = trace::column_key(text)](const std::string& each) {
                             return trace::column_key(each) == key;
                           });
    if (found == labels.end())
      reader.fail(column.place, fmt::format("{} is not one of the values here; {}", excerpt(text),
                                            suggestion_or_list(text, labels)));
    return encode(binding_.label(*found));
  }

  float reference(Sheet& sheet, const Row& row, std::size_t column, const std::string& key) const {
    if (key.empty() || key == "NA") return left_blank;
    std::vector<std::size_t> found;
    for (const Directory& directory : directories_) {
      const auto entry = directory.numbers.find(key);
      if (columns_[column].member->domain.kinds[index(directory.kind)] &&
          entry != directory.numbers.end())
        found.push_back(entry->second);
    }
    if (found.size() == 1) return -static_cast<float>(found[0]);
    const std::string_view problem = found.empty()
                                         ? "no row of this table or an earlier one has the key"
                                         : "several tables have the key";
    sheet.report(
        row.line, columns_[column].place,
        fmt::format("column {}: {} {}", excerpt(headings_[column]), problem, excerpt(key)));
    return left_blank;
  }

  Roll finish(Sheet& sheet) {
    step::Roster roster;
    Roll roll;
    for (const Column& column : columns_) {
      if (column.member != nullptr) roll.fields.push_back(column.field);
    }
    if (key_field_) roll.fields.push_back(*key_field_);
    roster.columns.resize(roll.fields.size());
    const std::uint64_t family =
        hash_text(binding_.kind(kind_).name, key_field_ ? 0 : directories_.size());
    for (auto& [key, row] : rows_) {
      roster.keys.push_back(EntityKey{hash_text(key, family)});
      add_values(sheet, row, roster);
      if (!key_field_) continue;
      roster.columns.back().push_back(encode(binding_.label(key)));
      binding_.key_labels->push_back(key);
    }
    if (!key_field_) directories_.back().numbers.clear();
    roll.roster = std::make_shared<const step::Roster>(std::move(roster));
    return roll;
  }

  void add_values(Sheet& sheet, Row& row, step::Roster& roster) const {
    row.references.resize(columns_.size());
    auto next_reference = row.references.begin();
    auto next_column = roster.columns.begin();
    std::optional<Point> position;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const Member* member = columns_[i].member;
      if (member == nullptr) {
        if (!position) position.emplace();
        (columns_[i].field == FieldId::x ? position->x : position->y) = row.values[i];
      } else {
        (next_column++)
            ->push_back(member->domain.type == Type::entity
                            ? reference(sheet, row, i, *next_reference++)
                            : row.values[i]);
      }
    }
    if (position) roster.positions.push_back(*position);
  }

  Binding& binding_;
  const Node& spawn_;
  const Node& from_;
  KindId kind_;
  std::vector<Directory>& directories_;
  Constant origin_;
  std::vector<Column> columns_;
  std::vector<std::string> headings_;  ///< Of the columns, then of the key.
  std::optional<FieldId> key_field_;
  std::map<std::string, Row, KeyOrder> rows_;
};

}  // namespace

void read_rosters(Binding& binding) {
  std::vector<Directory> directories;
  std::size_t entities = 0;
  for (const Node& spawn : binding.root["spawn"]) {
    if (!spawn["from"].present()) continue;
    Roll& roll = binding.rolls[&spawn["from"]];
    const auto kind = binding.find_kind(spawn["kind"].text);
    if (kind && spawn["from"].usable())
      roll = RosterReader(binding, spawn, *kind, directories).read(entities);
    if (roll.roster) entities += roll.roster->keys.size();
  }
}

}  // namespace fuzzysim::model
