"""The file's last callable is given (observation, configuration), and returns a column from 0."""

import arbiter


class Record(dict[str, object]):
    """Its items are attributes too."""

    def __getattr__(self, name: str) -> object:
        if name not in self:
            raise AttributeError(name)
        return self[name]


student = arbiter.student()
callables = [name for name, value in vars(student).items() if callable(value)]
name = arbiter.function_name or (callables or ["agent"])[-1]
arity = min(2, getattr(getattr(getattr(student, name, None), "__code__", None), "co_argcount", 2))
agent = arbiter.function(student, name, *["observation", "configuration"][:arity])
for turn in arbiter.turns():
    board = [".XO".index(cell) for cell in turn.words[0]]
    seconds = turn.move_seconds or 2
    observation = Record(board=board, mark=".XO".index(turn.mark), step=len(board) - board.count(0),
                         remainingOverageTime=0)
    configuration = Record(
        rows=len(turn.board),
        columns=turn.columns,
        inarow=int(turn.game.rules.get("line", 4)),
        actTimeout=seconds,
        timeout=seconds,
    )
    turn.answer_index(agent(*[observation, configuration][:arity]))
