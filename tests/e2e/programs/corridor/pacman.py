"""A made-up course with the names that Berkeley's has: one corridor, which is won by walking east."""

import copy
import types


def parseAgentArgs(text):
    return dict(part.split("=") for part in text.split(",")) if text else {}


class GameState:
    def initialize(self, layout, ghosts):
        self.data = types.SimpleNamespace(layout=layout, score=0, place=0, secret=7)

    def deepCopy(self):
        return copy.deepcopy(self)

    def getLegalActions(self, agent):
        return ["East", "Stop"]

    def generateSuccessor(self, agent, action):
        after = self.deepCopy()
        after.data.place += agent == 0 and action == "East"
        return after

    def isWin(self):
        return self.data.place == self.data.layout.length

    def isLose(self):
        return False

    def getScore(self):
        return self.data.score + self.data.place + 500 * self.isWin()
