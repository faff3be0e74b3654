"""What a student might do to hide a copy. Each disguise keeps a program's behaviour.

They rely on a tidy layout: a statement to a line, four spaces to a level, and a blank line between functions.
"""

import ast
import keyword
import re

STRING = r'"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
TYPE = r"\b(?:int|char|bool|boolean|double|unsigned|void|size_t|string|[A-Z]\w*)(?:<[\w, ]*>)?(?:\[\])*&? "
NEVER_RENAMED = {"main", "char", "self", *keyword.kwlist}
REMARKS = ["check this case", "my own idea", "see the notes", "try every move", "do not change", "works now"]
DEAD_CODE = {
    "py": ["{0} = {1}", "{0} = [{1}] * 2", "if {1} < 0: print('never')", "for {0} in range(0): pass"],
    "cpp": [
        "int {0} = {1};",
        "int {0} = {1} * 2 + 1;",
        "if ({1} < 0) {{ throw {1}; }}",
        "while (0 > {1}) {{}}",
    ],
    "java": [
        "int {0} = {1};",
        "int[] {0} = new int[{1}];",
        'if ({1} < 0) {{ System.err.println("never"); }}',
        "for (int {0} = {1}; {0} < 0; {0}++) {{}}",
    ],
}
DEAD_FUNCTION = {
    "py": "def {0}(p, q):\n    while p {1} q:\n        p = p {2} q {3} 1\n    return p {3} q",
    "cpp": "int {0}(int p, int q) {{\n    while (p {1} q) p = p {2} q {3} 1;\n    return p {3} q;\n}}",
    "java": "class {0} {{\n    int f(int p, int q) {{ return p {1} q ? p {2} q : q {3} 1; }}\n}}",
}


def new_name(chance):
    return "".join(chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(4))


def indent_of(line):
    return line[:len(line) - len(line.lstrip())]


def declared_names(text, language):
    if language != "py":
        return set(re.findall(TYPE + r"(\w+)(?=[(\[;,)]| [=:])", text))
    nodes = list(ast.walk(ast.parse(text)))
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef) and node.col_offset == 0}
    return stored | functions | {node.arg for node in nodes if isinstance(node, ast.arg)}


def renaming(text, language, chance):
    """Every declared name, unless a member or a header is also called so."""
    members = set(re.findall(r"(?:\.|::|#include <)(\w+)", re.sub(STRING, "", text)))
    renamed = declared_names(text, language) - members - NEVER_RENAMED
    names = {name: new_name(chance) for name in sorted(renamed)}
    return re.sub(STRING + r"|\w+", lambda word: names.get(word[0], word[0]), text)


def comments(text, language, chance):
    """After or above about half of the lines."""
    lines = []
    for line in text.splitlines():
        remark = ("# " if language == "py" else "// ") + chance.choice(REMARKS)
        lines += chance.choice([[line], [line], [f"{line}  {remark}"], [indent_of(line) + remark, "", line]])
    return "\n".join(lines) + "\n"


def can_swap(one, another):
    """Two plain assignments, of which neither calls anything or mentions what the other sets."""
    found = [re.fullmatch(r"( +)(?:\w+ )?(\w+) = [^()]*", line) for line in (one, another)]
    if not all(found) or found[0][1] != found[1][1]:
        return False
    return found[0][2] not in re.findall(r"\w+", another) and found[1][2] not in re.findall(r"\w+", one)


def reordering(text, language, chance):
    """Shuffles the functions, and swaps neighbouring assignments."""
    pattern = {
        "py": r"^(?:@.*\n)?def .*\n(?:    .*\n)+",
        "cpp": r"^(?!int main)\w.*\) \{\n(?:    .*\n)+\}\n",
        "java": r"^    (?!.*void main)\w.*\) \{\n(?:        .*\n)+    \}\n",
    }[language]
    functions = re.findall(pattern, text, re.M)
    shuffled = chance.sample(functions, len(functions))
    if language == "cpp":
        shuffled[0] = "".join(one.partition(" {\n")[0] + ";\n" for one in shuffled) + "\n" + shuffled[0]
    lines = re.sub(pattern, lambda _: shuffled.pop(0), text, flags=re.M).splitlines()
    for at in range(len(lines) - 1):
        if can_swap(lines[at], lines[at + 1]):
            lines[at], lines[at + 1] = lines[at + 1], lines[at]
    return "\n".join(lines) + "\n"


def dead_code(text, language, chance, rate=0.25):
    """An idle statement before a share of those in functions, and two functions that nothing calls."""
    lines = []
    function_indent = None
    for line in text.splitlines():
        code = line.strip()
        follows_statement = language == "py" or (lines and lines[-1].endswith((";", "{", "}")))
        begins_statement = re.match(r"(?!else|elif|except|def |static |public )\w", code)
        in_function = function_indent is not None and (not code or indent_of(line) > function_indent)
        if in_function and follows_statement and begins_statement and chance.random() < rate:
            idle = chance.choice(DEAD_CODE[language]).format(new_name(chance), chance.randrange(1, 99))
            lines.append(indent_of(line) + idle)
        if not in_function:
            is_head = re.search(r"^def |\)( const| throws \w+)? \{$", code)
            function_indent = indent_of(line) if is_head else None
        lines.append(line)
    for _ in range(2):
        signs = chance.choice("<>"), chance.choice("+-*"), chance.choice("+-*")
        lines += ["", DEAD_FUNCTION[language].format(new_name(chance), *signs)]
    return "\n".join(lines) + "\n"


DISGUISES = [reordering, renaming, dead_code, comments]


def disguised(text, language, chance, disguises=DISGUISES):
    for disguise in disguises:
        text = disguise(text, language, chance)
    return text
