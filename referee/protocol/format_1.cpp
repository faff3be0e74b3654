#include "common/serialize.hpp"
#include "referee/protocol/wire.hpp"

namespace arbiter {
namespace {

using Json = nlohmann::json;

Json verbatim(const std::string& message) {
    return pack(Reason{Code::verbatim, {{"message", message}}});
}

void upgrade_conduct(Json& conduct) {
    const std::string message = conduct.is_null() ? "" : conduct.value("message", "");
    const std::string cause = conduct.is_null() ? "" : conduct.value("cause", "");
    if (!message.empty() || !cause.empty()) {
        conduct["reason"] = pack(Reason{Code::verbatim, {{"message", message}, {"cause", cause}}});
    }
}

}  // namespace

// Format 1 wrote every field, and differs from today's only in those that held sentences.
JobResult decode_format_1_result(std::string_view bytes) try {
    Json result = Json::from_msgpack(bytes.begin(), bytes.end());
    for (Json& game : result.at("games")) {
        upgrade_conduct(game.at("player"));
        upgrade_conduct(game.at("opponent"));
        for (Json& warning : game.at("warnings")) {
            warning = Json::object({{"reason", verbatim(warning)}});
        }
    }
    if (Json& proof = result.at("proof"); !proof.is_null()) {
        proof["statement"] = verbatim(proof.at("statement"));
        for (Json& remark : proof.at("remarks")) {
            remark = verbatim(remark);
        }
    }
    return unpack<JobResult>(result);
} catch (const Json::exception& error) {
    throw std::runtime_error(std::string("a message is damaged: ") + error.what());
}

}  // namespace arbiter
