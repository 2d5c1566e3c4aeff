# Loaded into Python in a draft, so that renaming a folder works as it does elsewhere. See lift-folder.
import errno
import os
import sys

HERE = os.path.dirname(__file__)


class Lifting(object):
    """Not a function, which older pathlib would bind as a method."""

    def __init__(self, rename):
        self.rename = rename

    def __call__(self, src, dst, **options):
        try:
            return self.rename(src, dst, **options)
        except OSError as error:
            if error.errno != errno.EXDEV or not os.path.isdir(src):
                raise
        import subprocess

        subprocess.call([os.path.join(HERE, "..", "lift-folder"), src])
        return self.rename(src, dst, **options)


for name in ("rename", "replace"):
    if hasattr(os, name):
        setattr(os, name, Lifting(getattr(os, name)))

# The installation's own module of this name still runs.
sys.path.remove(HERE)
ours = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = ours
