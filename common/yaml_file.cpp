// Builds YamlNodes from yaml-cpp's events. Its own tree would hide duplicate keys and the cost of aliases.

#include "common/yaml_file.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>
#include <sstream>

#include "common/encoding.hpp"
#include "common/text.hpp"

namespace arbiter {

class YamlBuilder final : public YAML::EventHandler {
public:
    explicit YamlBuilder(const std::string& name) : file_(std::make_shared<const std::string>(name)) {
        root_.file_ = file_;
    }

    const YamlNode& root() const { return root_; }

    void OnDocumentStart(const YAML::Mark& mark) override {
        // On a stray comma yaml-cpp yields empty documents for ever.
        if (document_start_ && document_start_->pos == mark.pos) {
            node(Kind::null, mark).fail("this is not valid YAML: stray punctuation");
        }
        document_start_ = mark;
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        finish(node(Kind::null, mark), anchor, weight_);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& text) override {
        YamlNode scalar = node(Kind::scalar, mark);
        scalar.text_ = text;
        const std::size_t before = weight_;
        weight_ += text.size();
        finish(std::move(scalar), anchor, before);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) {
            node(Kind::null, mark).fail("an alias stands inside the value that it names");
        }
        weight_ += found->second.weight;
        if (weight_ > most_weight) {
            node(Kind::null, mark).fail("the aliases expand to more than " + format_bytes(most_weight));
        }
        YamlNode copy = found->second.value;
        copy.line_ = mark.line + 1;
        finish(std::move(copy), YAML::NullAnchor, weight_);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(node(Kind::list, mark), anchor);
    }
    void OnSequenceEnd() override { close(); }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(node(Kind::map, mark), anchor);
    }
    void OnMapEnd() override { close(); }

private:
    using Kind = YamlNode::Kind;

    static constexpr std::size_t most_depth = 32;
    // Weight is the size of the document with its aliases written out.
    static constexpr std::size_t most_weight = 16 * largest_yaml_file;
    static constexpr std::size_t node_weight = 8;

    struct Anchored {
        YamlNode value;
        std::size_t weight;
    };

    struct Open {
        YamlNode value;
        YAML::anchor_t anchor;
        std::size_t weight_before;
        std::optional<YamlNode> key;           // while its value is awaited
        std::map<std::string, int> key_lines;  // by the key in lower case
        std::vector<YamlNode> merged;
    };

    YamlNode node(Kind kind, const YAML::Mark& mark) const {
        YamlNode made;
        made.kind_ = kind;
        made.file_ = file_;
        made.line_ = mark.line + 1;
        return made;
    }

    void name(YamlNode& value) const {
        if (!open_.empty()) {
            value.key_ = open_.back().key ? open_.back().key->text_ : open_.back().value.key_;
        }
    }

    void open(YamlNode value, YAML::anchor_t anchor) {
        if (open_.size() == most_depth) {
            value.fail("values are nested more than {} deep", most_depth);
        }
        name(value);
        open_.push_back({std::move(value), anchor, weight_});
    }

    void close() {
        Open closed = std::move(open_.back());
        open_.pop_back();
        for (const YamlNode& source : closed.merged) {
            for (const YamlNode& entry : source.entries()) {
                if (closed.key_lines.emplace(lower_case(entry.key_), entry.key_line_).second) {
                    closed.value.children_->push_back(entry);
                }
            }
        }
        finish(std::move(closed.value), closed.anchor, closed.weight_before);
    }

    void finish(YamlNode value, YAML::anchor_t anchor, std::size_t weight_before) {
        weight_ += node_weight;
        name(value);
        if (anchor != YAML::NullAnchor) {
            anchors_.insert_or_assign(anchor, Anchored{value, weight_ - weight_before});
        }
        if (open_.empty()) {
            take_root(std::move(value));
        } else if (open_.back().value.is_list()) {
            open_.back().value.children_->push_back(std::move(value));
        } else if (open_.back().key) {
            take_value(open_.back(), std::move(value));
        } else {
            take_key(open_.back(), std::move(value));
        }
    }

    void take_root(YamlNode value) {
        if (value.is_null()) {
            return;
        }
        if (!root_.is_null()) {
            node(Kind::null, *document_start_).fail("a second document starts here; a file holds only one");
        }
        root_ = std::move(value);
    }

    static void take_key(Open& map, YamlNode key) {
        if (!key.is_scalar() || key.text_.size() > 1024) {
            key.fail("a key must be a plain name; put a value that starts with { or [ in quotes");
        }
        const auto [first, is_new] = map.key_lines.emplace(lower_case(key.text_), key.line_);
        if (!is_new) {
            key.fail("duplicate key {}; it is also on line {}", excerpt(key.text_), first->second);
        }
        map.key = std::move(key);
    }

    static void take_value(Open& map, YamlNode value) {
        value.key_line_ = map.key->line_;
        if (value.is_null()) {
            value.line_ = value.key_line_;  // yaml-cpp marks it at whatever comes next
        }
        if (value.key_ == "<<") {
            map.merged = value.one_or_list();
        } else {
            map.value.children_->push_back(std::move(value));
        }
        map.key.reset();
    }

    std::shared_ptr<const std::string> file_;
    YamlNode root_;
    std::optional<YAML::Mark> document_start_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Anchored> anchors_;
    std::size_t weight_ = 0;
};

namespace {

// yaml-cpp reports a tab in many ways, few of which name it.
void refuse_tab_indents(const std::vector<std::string>& lines, const std::string& name) {
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const std::string_view content = trim(lines[at]);
        if (lines[at].starts_with('\t') && !content.empty() && !content.starts_with('#')) {
            throw InputError("{}:{}: indent with spaces, not tabs", name, at + 1);
        }
    }
}

}  // namespace

YamlNode parse_yaml(const std::string& text, const std::string& name) {
    // Text pasted from a web page has no-break spaces, and YAML takes those for letters.
    std::vector<std::string> lines = split(text, '\n');
    for (std::string& line : lines) {
        line = trim(line).empty() ? "" : replace_all(std::move(line), "\u00A0", " ");
    }
    std::istringstream stream(join(lines, "\n"));
    YamlBuilder builder(name);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& error) {
        refuse_tab_indents(lines, name);
        const std::string hint =
            error.msg == YAML::ErrorMsg::UNKNOWN_ANCHOR ? "; put a value that starts with * in quotes" : "";
        // What is left open is reported past the end of the text.
        const auto last = std::count(text.data(), trim(text).data() + trim(text).size(), '\n') + 1;
        const auto line = std::clamp<std::ptrdiff_t>(error.mark.line + 1, 1, last);
        throw InputError("{}:{}: this is not valid YAML: {}, near {}{}", name, line, printable(error.msg),
                         excerpt(trim(lines.at(line - 1))), hint);
    }
    return builder.root();
}

std::string read_yaml_text(const fs::path& path) {
    const std::string name = printable(path.string());
    std::ifstream file(path, std::ios::binary);
    std::string bytes(largest_yaml_file + 1, '\0');
    if (!file || file.read(bytes.data(), largest_yaml_file + 1).bad()) {
        throw InputError("cannot read {}: {}", name, std::strerror(errno));
    }
    if (file.gcount() > largest_yaml_file) {
        throw InputError("{}:1: the file is over the limit of {}", name, format_bytes(largest_yaml_file));
    }
    bytes.resize(file.gcount());
    std::string text = decode_text(bytes).text;
    if (text.ends_with('\x1A')) {
        text.pop_back();  // DOS's end of file
    }
    // yaml-cpp would take a \x04 for the end of the file and drop the rest.
    const auto control = std::ranges::find_if(
        text, [](unsigned char letter) { return letter < ' ' && letter != '\n' && letter != '\t'; });
    if (control != text.end()) {
        throw InputError("{}:{}: this is not plain text: it holds the byte {}", name,
                         1 + std::count(text.begin(), control, '\n'), printable({&*control, 1}));
    }
    return text;
}

YamlNode load_yaml(const fs::path& path) {
    return parse_yaml(read_yaml_text(path), printable(path.string()));
}

}  // namespace arbiter
