#include <algorithm>
#include <cctype>
#include <map>
#include <unordered_map>
#include <utility>

#include "common/text.hpp"
#include "puzzles/zebra/answer_reader.hpp"

namespace arbiter::zebra {
namespace {

// An item's name, and then its synonyms.
constexpr std::array synonyms{"ivory white",
                              "englishman english england brit british briton",
                              "japanese japan",
                              "norwegian norway",
                              "spaniard spanish spain",
                              "ukrainian ukraine ukranian",
                              "orangejuice orange juice oj",
                              "kools kool cool",
                              "luckystrike lucky luckie",
                              "oldgold gold",
                              "fox foxe",
                              "snails snail"};

bool is_letter(char letter) {
    return std::isalpha(static_cast<unsigned char>(letter)) != 0;
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

// One letter added, dropped, changed or swapped with the next.
bool is_typo_of(std::string_view word, std::string_view name) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(word, name).in1 - word.begin());
    word.remove_prefix(same);
    name.remove_prefix(same);
    while (!word.empty() && !name.empty() && word.back() == name.back()) {
        word.remove_suffix(1);
        name.remove_suffix(1);
    }
    return (word.size() <= 1 && name.size() <= 1) ||
           (word.size() == 2 && name.size() == 2 && word[0] == name[1] && word[1] == name[0]);
}

class Vocabulary {
public:
    Vocabulary() {
        for (int item = 0; item < items; ++item) {
            names_[replace_all(std::string(item_names[item]), "-", "")] = item;
        }
        for (const char* line : synonyms) {
            const std::vector<std::string> words = split_words(line);
            for (const std::string& word : words) {
                names_[word] = names_.at(words.front());
            }
        }
    }

    int item_named(const std::string& word) {
        const auto [entry, is_new] = seen_.emplace(word, Mention::no_item);
        return is_new ? entry->second = look_up(word) : entry->second;
    }

private:
    int look_up(std::string_view word) const {
        // Shorter names lie too close to other words: "horse" to "house", "yellow" to "fellow".
        constexpr std::size_t shortest_misspelt = 7;
        for (const std::string_view ending : {"", "s", "man", "house"}) {
            const std::string_view stem =
                word.substr(0, word.ends_with(ending) ? word.size() - ending.size() : 0);
            for (const auto& [name, item] : names_) {
                const bool allows_typo = name.size() >= shortest_misspelt || name == "coffee";
                if (stem == name || (allows_typo && is_typo_of(stem, name))) {
                    return item;
                }
            }
        }
        return Mention::no_item;
    }

    std::map<std::string, int> names_;
    std::unordered_map<std::string, int> seen_;
};

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    std::vector<Mention> scan() && {
        while (at_ < text_.size()) {
            if (is_letter(text_[at_])) {
                scan_word();
            } else if (is_digit(text_[at_])) {
                scan_number();
            } else if (text_.substr(at_).starts_with("\x1B[")) {
                // An ANSI colour code, whose digits are no house.
                at_ = std::min(text_.find_first_not_of("0123456789;", at_ + 2), text_.size()) + 1;
            } else {
                line_ += text_[at_] == '\n' || (text_[at_] == '\r' && letter_at(at_ + 1) != '\n') ? 1 : 0;
                ++at_;
            }
        }
        return std::move(mentions_);
    }

private:
    char letter_at(std::size_t place) const { return place < text_.size() ? text_[place] : '\0'; }

    // With `by_case`, "petZebra" is two words.
    std::size_t word_end(std::size_t begin, bool by_case) const {
        std::size_t end = begin;
        while (is_letter(letter_at(end)) &&
               (!by_case || end == begin || text_[end - 1] < 'a' || text_[end] > 'Z')) {
            ++end;
        }
        return end;
    }

    std::string word(std::size_t begin, std::size_t end) const {
        return lower_case(text_.substr(begin, std::min<std::size_t>(end - begin, 32)));
    }

    bool take_item(const std::string& name, std::size_t end) {
        const int item = vocabulary_.item_named(name);
        if (item != Mention::no_item) {
            mentions_.push_back({.item = item, .begin = std::exchange(at_, end), .end = end, .line = line_});
        }
        return item != Mention::no_item;
    }

    void scan_word() {
        const std::size_t end = word_end(at_, true);
        const std::string first = word(at_, end);
        if (first == "orange" || first == "lucky" || first == "old") {
            const std::size_t next = std::min(text_.find_first_not_of(" _-.\u00A0", end), text_.size());
            const std::size_t next_end = word_end(next, true);
            if (next_end > next + 1 && take_item(first + word(next, next_end), next_end)) {
                return;
            }
        }
        // A run of letters is tried as one word only from its start, or a long run would take quadratic time.
        const std::size_t whole = at_ > 0 && is_letter(text_[at_ - 1]) ? end : word_end(at_, false);
        if (take_item(word(at_, whole), whole) || (whole != end && take_item(first, end))) {
            return;
        }
        constexpr std::array<std::string_view, houses> ordinals{"first", "second", "third", "fourth",
                                                                "fifth"};
        if (const auto* ordinal = std::ranges::find(ordinals, first); ordinal != ordinals.end()) {
            mentions_.push_back({.number = static_cast<int>(ordinal - ordinals.begin()) + 1,
                                 .begin = at_,
                                 .end = end,
                                 .line = line_});
        }
        at_ = end;
    }

    void scan_number() {
        constexpr int largest = 1'000'000;
        const std::size_t begin = at_;
        int number = 0;
        for (; is_digit(letter_at(at_)); ++at_) {
            number = std::min(number * 10 + (text_[at_] - '0'), largest);
        }
        bool is_whole = true;
        if (letter_at(at_) == '.' && is_digit(letter_at(at_ + 1))) {
            for (++at_; is_digit(letter_at(at_)); ++at_) {
                is_whole = is_whole && text_[at_] == '0';
            }
        }
        // In "red-1" the dash only joins.
        const bool is_negative = begin >= 2 && text_[begin - 1] == '-' &&
                                 std::string_view("=: [(").find(text_[begin - 2]) != std::string_view::npos;
        if (is_whole) {
            mentions_.push_back(
                {.number = is_negative ? -number : number, .begin = begin, .end = at_, .line = line_});
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
    Vocabulary vocabulary_;
    std::vector<Mention> mentions_;
};

}  // namespace

std::vector<Mention> find_mentions(std::string_view text) {
    return Scanner(text).scan();
}

}  // namespace arbiter::zebra
