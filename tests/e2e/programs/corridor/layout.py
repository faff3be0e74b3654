class Layout:
    def __init__(self, text):
        self.length = text.count(".")

    def getNumGhosts(self):
        return 1

    def deepCopy(self):
        return self


def getLayout(name, back):
    return Layout(open(f"layouts/{name}.lay").read())
