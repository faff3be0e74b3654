"""The same for two teams, each of which scores by walking east."""

import pacman
from pacman import parseAgentArgs


class GameState(pacman.GameState):
    def makeObservation(self, agent):
        seen = self.deepCopy()
        seen.data.secret, seen.seer = None, agent
        return seen

    def generateSuccessor(self, agent, action):
        after = self.deepCopy()
        after.data.score += (action == "East") * (-1) ** agent
        return after

    def isOver(self):
        return False
