class Walker:
    def getAction(self, gameState):
        raise NotImplementedError
