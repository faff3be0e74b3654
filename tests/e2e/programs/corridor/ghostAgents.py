from game import Agent


class RandomGhost(Agent):
    def getAction(self, state):
        return "Stop"
