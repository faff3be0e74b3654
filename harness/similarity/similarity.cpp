#include "harness/similarity/similarity.hpp"

#include "common/lists.hpp"
#include "harness/grading/gradebook.hpp"
#include "harness/similarity/code_files.hpp"
#include "harness/similarity/given.hpp"
#include "harness/similarity/nearest.hpp"
#include "harness/similarity/passages.hpp"

namespace arbiter {
namespace {

// One task's programs, with one for each team.
class Comparison {
public:
    Comparison(const Database& record, const Task& task, const std::vector<Language>& languages)
        : task_(task.name) {
        std::set<std::string> teams;
        std::set<std::string> interfaces{task.interface};
        for (const std::string& id : submission_ids(record)) {
            const std::optional<ProgramEntry> program = load_program(record, id, task);
            if (!program || program->candidate.status == ProgramStatus::missing) {
                continue;
            }
            const Submission submission = load_submission(record, id);
            const std::string& team = submission.origin.team;
            std::vector<CodeFile> files = code_files(submission, task, program->candidate, languages);
            if (!files.empty() && (team.empty() || teams.insert(team).second)) {
                copies_[id] = {submission.folder, std::move(files)};
                interfaces.insert(program->candidate.interface);
            }
        }
        given_ = given_grams(record, task, interfaces, languages);
    }

    void add_pairs(std::vector<AlikePair>& pairs) const {
        const auto ids = mapped(copies_, [](const auto& copy) { return copy.first; });
        const auto programs = mapped(ids, [&](const std::string& id) { return fingerprints(id); });
        for (const NearPair& pair : nearest_pairs(programs)) {
            pairs.push_back({task_, ids[pair.one], ids[pair.another], pair.share, {}});
        }
    }

    std::vector<FileGrams> grams(const std::string& id) const {
        const Copy& copy = copies_.at(id);
        return mapped(copy.files, [&](const CodeFile& file) {
            FileGrams read{file.name, grams_of(read_code(copy.folder, file.name), file.syntax)};
            mark_given(read.grams, given_);
            return read;
        });
    }

private:
    struct Copy {
        fs::path folder;
        std::vector<CodeFile> files;
    };

    Fingerprints fingerprints(const std::string& id) const {
        Fingerprints prints;
        for (const FileGrams& file : grams(id)) {
            std::ranges::copy(winnow(file.grams), std::back_inserter(prints));
        }
        sort_and_drop_repeats(prints);
        return prints;
    }

    std::string task_;
    std::map<std::string, Copy> copies_;  // by id
    std::vector<GramHash> given_;
};

}  // namespace

std::vector<AlikePair> find_alike(const Gradebook& gradebook, std::size_t with_passages) {
    const std::vector<Language> languages = recorded_languages(gradebook.run());
    std::map<std::string, Comparison> comparisons;
    std::vector<AlikePair> pairs;
    for (const Task& task : gradebook.run().tasks) {
        if (task.has_program()) {
            comparisons.try_emplace(task.name, gradebook.record(), task, languages)
                .first->second.add_pairs(pairs);
        }
    }
    std::ranges::stable_sort(pairs, std::greater(), &AlikePair::share);
    for (AlikePair& pair : std::span(pairs).first(std::min(with_passages, pairs.size()))) {
        const Comparison& comparison = comparisons.at(pair.task);
        pair.passages = passages_between(comparison.grams(pair.one), comparison.grams(pair.another));
    }
    return pairs;
}

}  // namespace arbiter
