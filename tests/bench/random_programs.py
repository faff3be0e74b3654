"""Random programs, for classes of any size. They compile, and play nothing.

Each has four to seven functions over a board. Their statements are drawn from a small grammar, and from a few
idioms of game search that the whole class shares.
"""

NAMES = "best score count total value alpha beta row column left step gain".split()
FRAMES = {
    "py": "import sys\n\n{0}\n\nfor line in sys.stdin:\n    print({1}([0] * 9, len(line)), flush=True)\n",
    "cpp": (
        "#include <iostream>\n#include <string>\nusing namespace std;\n\n{0}\n\nint main() {{\n"
        "    int board[9] = {{}};\n    for (string line; getline(cin, line);) {{\n"
        "        cout << {1}(board, line.size()) << endl;\n    }}\n}}\n"
    ),
    "java": (
        "import java.util.Scanner;\n\nclass Main {{\n{0}\n\n"
        "    public static void main(String[] args) {{\n"
        "        Scanner input = new Scanner(System.in);\n        while (input.hasNextLine()) {{\n"
        "            System.out.println({1}(new int[9], input.nextLine().length()));\n"
        "        }}\n    }}\n}}\n"
    ),
}


class Writer:
    def __init__(self, language, chance):
        self.language = language
        self.chance = chance
        self.functions = []
        self.variables = []

    def spelled(self, python, others):
        return python if self.language == "py" else others

    def simple(self, text):
        return [text + self.spelled("", ";")]

    def block(self, head, body):
        return [head + self.spelled(":", " {"), *("    " + line for line in body), *self.spelled([], ["}"])]

    def guarded(self, word, condition, body):
        return self.block(self.spelled(f"{word} {condition}", f"{word} ({condition})"), body)

    def loop(self, name, body):
        head = self.spelled(f"for {name} in range(9)", f"for (int {name} = 0; {name} < 9; {name}++)")
        return self.block(head, body)

    def expression(self, depth=2):
        pick = self.chance.choice
        compound = ["sum", "sum", "group", "extreme", "call"] if depth > 0 else []
        kind = pick(["name", "name", "number", "cell"] + compound)
        if kind in ("name", "number", "cell"):
            name = pick(self.variables)
            return {"name": name, "number": str(self.chance.randrange(1, 9)), "cell": f"board[{name}]"}[kind]
        one, another = self.expression(depth - 1), self.expression(depth - 1)
        if kind == "extreme":
            return f"{'Math.' * (self.language == 'java')}{pick(['max', 'min'])}({one}, {another})"
        if kind == "call":
            return f"{pick(self.functions)}(board, {one})"
        text = f"{one} {pick('++--*%')} {another}"
        return f"({text})" if kind == "group" else text

    def condition(self):
        pick = self.chance.choice
        text = f"{self.expression(1)} {pick(['==', '==', '!=', '<', '>', '>='])} {self.expression(1)}"
        joint = pick(self.spelled(["and", "or"], ["&&", "||"]))
        return f"{text} {joint} {self.condition()}" if self.chance.random() < 0.25 else text

    def statements(self, depth):
        return [line for _ in range(self.chance.randint(1, 3)) for line in self.statement(depth)]

    def statement(self, depth):
        pick = self.chance.choice
        compound = ["if", "if", "for", "return", "try every move", "keep the best"] if depth > 0 else []
        kind = pick(["set"] * 3 + compound)
        one, another = self.chance.sample(self.variables[:3], 2)
        index = "ijk"[depth]
        if kind == "set":
            target = pick([one, one, f"board[{pick(self.variables)}]"])
            return self.simple(f"{target} {pick(['=', '=', '+=', '-='])} {self.expression()}")
        if kind == "if":
            return self.guarded("if", self.condition(), self.statements(depth - 1))
        if kind == "return":
            return self.guarded("if", self.condition(), self.simple(f"return {self.expression(1)}"))
        if kind == "keep the best":
            return self.guarded("if", f"{one} > {another}", self.simple(f"{another} = {one}"))
        self.variables.append(index)
        body = self.statements(depth - 1)
        self.variables.pop()
        if kind == "try every move":
            cell = f"board[{index}]"
            search = f"{cell} = side", f"{one} = -{self.functions[-1]}(board, -side)", f"{cell} = 0"
            body = self.guarded("if", f"{cell} == 0", sum(map(self.simple, search), []) + body)
        return self.loop(index, body)

    def function(self, name):
        self.functions.append(name)
        self.variables = ["side"]
        body = []
        for variable in self.chance.sample(NAMES, self.chance.randint(2, 4)):
            body += self.simple(f"{self.spelled('', 'int ')}{variable} = {self.expression(0)}")
            self.variables.append(variable)
        body += self.statements(2) + self.statement(2) + self.simple(f"return {self.expression(1)}")
        head = {
            "py": f"def {name}(board, side)",
            "cpp": f"int {name}(int* board, int side)",
            "java": f"static int {name}(int[] board, int side)",
        }[self.language]
        return "\n".join("    " * (self.language == "java") + line for line in self.block(head, body))


def random_program(language, chance):
    writer = Writer(language, chance)
    functions = [writer.function(f"step{number}") for number in range(chance.randint(4, 7))]
    return FRAMES[language].format("\n\n".join(functions), writer.functions[-1])
