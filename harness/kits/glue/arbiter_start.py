"""Python compiles a script at every start, so the script is kept this small."""

import os
import sys

if __name__ == "__main__":
    sys.path[:] = dict.fromkeys([os.path.dirname(os.path.abspath(__file__)), *sys.path])
    import arbiter_run

    arbiter_run.main()
