"""Where the frozen app starts. Its child processes start here too."""

import multiprocessing
import runpy
import sys

from touchline.runtime.children import FROZEN_FLAG

if __name__ == "__main__":
    multiprocessing.freeze_support()
    module = "touchline"
    if sys.argv[1:2] == [FROZEN_FLAG]:
        module = sys.argv[2]
        del sys.argv[1:3]
    runpy.run_module(module, run_name="__main__")
