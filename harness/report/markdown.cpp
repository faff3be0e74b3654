#include "harness/report/markdown.hpp"

#include <cmark-gfm-core-extensions.h>

#include <cstdlib>
#include <memory>
#include <vector>

#include "common/text.hpp"

namespace arbiter {
namespace {

// Safe mode would leave these out, and a statement's <move> is meant to be read.
void show_html_as_text(cmark_node* document) {
    std::vector<cmark_node*> found;
    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(document), cmark_iter_free);
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
        cmark_node* node = cmark_iter_get_node(walk.get());
        if (cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE ||
            cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK) {
            found.push_back(node);
        }
    }
    for (cmark_node* node : found) {
        // A comment is meant not to be read.
        if (const std::string html = cmark_node_get_literal(node); !trim(html).starts_with("<!--")) {
            cmark_node* text =
                cmark_node_new(cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE ? CMARK_NODE_TEXT
                                                                                   : CMARK_NODE_CODE_BLOCK);
            cmark_node_set_literal(text, html.c_str());
            cmark_node_insert_before(node, text);
        }
        cmark_node_free(node);
    }
}

}  // namespace

std::string html_of_markdown(const std::string& text) {
    cmark_gfm_core_extensions_ensure_registered();
    const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
        cmark_parser_new(CMARK_OPT_VALIDATE_UTF8), cmark_parser_free);
    for (const char* name : {"table", "strikethrough", "autolink"}) {
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
    }
    cmark_parser_feed(parser.get(), text.data(), text.size());
    const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(cmark_parser_finish(parser.get()),
                                                                      cmark_node_free);
    show_html_as_text(document.get());
    const std::unique_ptr<char, void (*)(void*)> html(
        cmark_render_html(document.get(), CMARK_OPT_DEFAULT,
                          cmark_parser_get_syntax_extensions(parser.get())),
        std::free);
    return html.get();
}

}  // namespace arbiter
