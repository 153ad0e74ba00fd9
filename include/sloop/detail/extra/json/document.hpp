// Parsed JSON as a flat list of nodes. nlohmann-json does the parsing, but its own tree would lose duplicate keys, a
// number's exact digits, and line numbers.
// Needs: nlohmann_json
#pragma once

#include <algorithm>
#include <clocale>
#include <iterator>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "../common/failure.hpp"
#include "buffer.hpp"

namespace sloop::detail::json {

inline constexpr std::size_t most_text = std::size_t{1} << 30;
inline constexpr std::size_t most_nesting = 1024;

enum class NodeType : std::uint8_t { null, boolean, number, string, array, object };

/// A range of characters in the document's `store_` or, for a number, in its source text.
struct Piece {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
};

/// The nodes inside an array or an object follow it directly.
struct Node {
    NodeType type = NodeType::null;
    bool truth = false;
    /// The text is an integer, and `number` holds it exactly.
    bool exact = false;
    /// This member of an object has been read. Any that is left unread is reported as unknown.
    mutable bool taken = false;
    /// Its approximate position in the text, which is good enough to find its line.
    std::uint32_t offset = 0;
    /// `span` counts this node and all inside it, and `size` counts its direct children.
    std::uint32_t span = 1;
    std::uint32_t size = 0;
    Piece key;
    /// A string's characters, or a number's digits.
    Piece text;
    double number = 0;

    struct Iterator {
        const Node* at;

        const Node& operator*() const noexcept { return *at; }
        void operator++() noexcept { at += at->span; }
        bool operator==(const Iterator&) const noexcept = default;
    };

    [[nodiscard]] Iterator begin() const noexcept { return {this + 1}; }
    [[nodiscard]] Iterator end() const noexcept { return {this + span}; }
};

/// An input iterator whose position is shared, so that the document can see how far the parser has read.
struct Progress {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char** at;

    const char& operator*() const noexcept { return **at; }
    Progress& operator++() noexcept {
        ++*at;
        return *this;
    }
    bool operator==(const Progress& other) const noexcept { return *at == *other.at; }
};

class Document {
public:
    Document(std::string_view source, Failure& outcome)
        : failure(outcome),
          source_(source),
          read_(source.data()),
          short_point_(std::localeconv()->decimal_point[1] == '\0') {}

    bool parse() {
        if (source_.empty()) return failure.fail(Error::syntax, "the text is empty");
        if (source_.size() > most_text) return failure.fail(Error::past_limit, "the text is longer than 1 GiB");
        if (source_.starts_with("\xff\xfe") || source_.starts_with("\xfe\xff"))
            return failure.fail(Error::syntax, "the text is UTF-16; save it as UTF-8");
        // The parser would treat a zero byte as the end of the text.
        if (const std::size_t zero = source_.find('\0'); zero != std::string_view::npos)
            return fail_at(zero, Error::syntax, "there is a zero byte; the text must be UTF-8");
        // An estimate that suits a save. It is capped, because the text may still turn out to be invalid.
        nodes_.reserve(std::min<std::size_t>(source_.size() / 6, 1 << 20));
        const char* last = source_.data() + source_.size();
        // `nlohmann::json::sax_parse` does the same, but would also compile the parsers of five binary formats.
        const auto input = [&] { return nlohmann::detail::input_adapter(Progress{&read_}, Progress{&last}); };
        return nlohmann::detail::parser<nlohmann::json, decltype(input())>(input(), nullptr, true,
                                                                           /*skip_comments=*/true)
            .sax_parse(this, /*strict=*/true);
    }

    /// False in a locale whose decimal point is longer than a byte, where the parser's doubles are wrong.
    [[nodiscard]] bool parsed_fractions() const noexcept { return short_point_; }

    [[nodiscard]] const Node& root() const noexcept { return nodes_[0]; }
    [[nodiscard]] std::string_view key(const Node& node) const noexcept { return view(node.key); }
    [[nodiscard]] std::string_view text(const Node& node) const noexcept {
        if (node.type == NodeType::number) return {source_.data() + node.text.first, node.text.size};
        return view(node.text);
    }

    template <class... Pieces>
    bool fail(const Node& node, Error error, Pieces... pieces) const {
        return fail_at(node.offset, error, pieces...);
    }

    /// Adds the line to a failure that was recorded without it.
    bool on_line_of(const Node& node) const { return failure.on_line(line_at(node.offset)); }

    Failure& failure;

    // The SAX interface, which the parser calls.

    bool null() { return add(NodeType::null) != nullptr; }

    bool boolean(bool truth) {
        add(NodeType::boolean)->truth = truth;
        return true;
    }

    bool number_unsigned(std::uint64_t value) { return add_whole(static_cast<double>(value)); }

    /// Only numbers with a minus sign come here.
    bool number_integer(std::int64_t value) { return add_whole(value == 0 ? -0.0 : static_cast<double>(value)); }

    /// The parser's copy of the digits has the locale's decimal point, so only its length is of use.
    bool number_float(double value, const std::string& digits) {
        const std::size_t last = number_end();
        return add_number(value, last - digits.size(), last) != nullptr;
    }

    bool string(const std::string& value) {
        add(NodeType::string)->text = keep(value);
        return true;
    }

    bool key(const std::string& name) {
        key_ = keep(name);
        value_end_ = none;
        return true;
    }

    bool start_object(std::size_t) { return open(NodeType::object); }
    bool start_array(std::size_t) { return open(NodeType::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    static bool binary(const nlohmann::json::binary_t&) { return false; }

    bool parse_error(std::size_t, const std::string& token, const nlohmann::json::exception& error) {
        constexpr int overflow = 406;
        if (error.id == overflow) return fail_at(offset(), Error::mismatch, "a number is out of range");
        if (const auto rest = source_.substr(offset()); rest.starts_with("NaN") || rest.starts_with("Infinity"))
            return fail_at(offset(), Error::syntax, R"(JSON has no NaN or Infinity; write "nan", "inf" or "-inf")");
        // Its message reads "position: cause; last read: 'token'", where the token may be huge, or not UTF-8.
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        if (const std::size_t colon = cause.find(": "); colon != std::string_view::npos) cause.remove_prefix(colon + 2);
        if (closes_after_comma(cause)) return fail_at(value_end_, Error::syntax, "there is a trailing comma");
        return fail_at(offset(), Error::syntax, std::string(cause).c_str(),
                       token.empty() ? "" : ", at: ", excerpt().c_str());
    }

private:
    /// After a value, the matching closing bracket is an error only if a comma came in between.
    [[nodiscard]] bool closes_after_comma(std::string_view cause) const noexcept {
        if (open_.empty() || value_end_ == none) return false;
        const bool in_array = nodes_[open_.back()].type == NodeType::array;
        return cause.find(in_array ? "unexpected ']'" : "unexpected '}'") != std::string_view::npos;
    }

    /// For an error message: the last characters read, up to the end of their word, with `?` for any that is not ASCII.
    [[nodiscard]] std::string excerpt() const {
        constexpr std::size_t longest = 32;
        std::string_view last = source_.substr(0, offset() + 8);
        last = last.substr(0, last.find_first_of(" \t\r\n,]}", offset() + 1));
        last = last.substr(0, last.find_last_not_of(" \t\r\n") + 1);
        if (last.size() > longest) last.remove_prefix(last.size() - longest);
        last.remove_prefix(last.find_last_of("\r\n") + 1);
        std::string shown(last.substr((std::min)(last.find_first_not_of(" \t"), last.size())));
        for (char& letter : shown)
            if ((letter & 0x80) != 0) letter = '?';
        return shown;
    }

    [[nodiscard]] std::string_view view(Piece piece) const noexcept {
        return {store_.data() + piece.first, piece.size};
    }

    /// The position of the last character that the parser read.
    [[nodiscard]] std::size_t offset() const noexcept {
        return read_ == source_.data() ? 0 : static_cast<std::size_t>(read_ - source_.data()) - 1;
    }

    [[nodiscard]] std::uint64_t line_at(std::size_t position) const noexcept {
        std::uint64_t line = 1;
        for (std::size_t i = 0; i < position; ++i)
            if (source_[i] == '\n' || (source_[i] == '\r' && source_[i + 1] != '\n')) ++line;
        return line;
    }

    template <class... Pieces>
    bool fail_at(std::size_t position, Error error, Pieces... pieces) const {
        if (failure.failed()) return false;
        failure.fail(error, pieces...);
        return failure.on_line(line_at(position));
    }

    Piece keep(std::string_view characters) {
        const Piece piece{static_cast<std::uint32_t>(store_.size()), static_cast<std::uint32_t>(characters.size())};
        store_ += characters;
        return piece;
    }

    SLOOP_INLINE Node* add(NodeType type) {
        if (!open_.empty()) ++nodes_[open_.back()].size;
        value_end_ = offset();
        Node& node = nodes_.push_back();
        node.type = type;
        node.offset = static_cast<std::uint32_t>(value_end_);
        node.key = std::exchange(key_, {});
        return &node;
    }

    static bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }

    /// The parser has already read the character after a number, unless the text ends there.
    [[nodiscard]] std::size_t number_end() const noexcept { return offset() + (is_digit(source_[offset()]) ? 1 : 0); }

    bool add_whole(double value) {
        const std::size_t last = number_end();
        std::size_t first = last;
        while (first > 0 && (is_digit(source_[first - 1]) || source_[first - 1] == '-')) --first;
        add_number(value, first, last)->exact = value > -0x1p53 && value < 0x1p53;
        return true;
    }

    Node* add_number(double value, std::size_t first, std::size_t last) {
        Node* const node = add(NodeType::number);
        node->number = value;
        node->text = {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last - first)};
        return node;
    }

    bool open(NodeType type) {
        if (open_.size() == most_nesting)
            return fail_at(offset(), Error::past_limit, "the text is nested more than 1024 deep");
        add(type);
        open_.push_back(nodes_.size() - 1);
        value_end_ = none;
        return true;
    }

    bool close() {
        nodes_[open_.back()].span = static_cast<std::uint32_t>(nodes_.size() - open_.back());
        open_.pop_back();
        value_end_ = offset();
        return true;
    }

    std::string_view source_;
    const char* read_;
    Buffer<Node> nodes_;
    std::string store_;
    Buffer<std::size_t> open_;
    bool short_point_;
    Piece key_;
    /// Where the last value ended, or `none` if a key or an opening bracket has come since.
    std::size_t value_end_ = none;
};

}  // namespace sloop::detail::json
