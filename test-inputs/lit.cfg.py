"""Loaded by BUILD/test-inputs/lit.site.cfg.py, which says where the build and the toolkits are."""

import hashlib
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

config: Any = globals()["config"]
here = Path(__file__).parent
sys.path.insert(0, str(here))
from lit_format import SourceTreeTest  # noqa: E402

config.name = "tex2obj"
config.test_format = SourceTreeTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)

# %t lies outside the checkout, since tex2obj heeds the git repository that it finds itself in.
build_id = hashlib.sha256(os.fsencode(config.build_dir)).hexdigest()[:12]
scratch = Path(tempfile.gettempdir()).resolve() / f"tex2obj-tests-{os.getuid()}-{build_id}"
scratch.mkdir(exist_ok=True)
if scratch.lstat().st_uid != os.getuid():
    sys.exit(f"{scratch} belongs to another user")
config.test_exec_root = str(scratch)

tex2obj = f"{config.build_dir}/bin/tex2obj"
config.environment.update(
    PATH=os.pathsep.join([f"{config.cuda}/bin", os.environ["PATH"], config.llvm_tools]),
    HOME=str(scratch),
    LC_ALL="C.UTF-8",
    TEX2OBJ=tex2obj,
    CUDA_PATH=config.cuda,
    TEX2OBJ_LEGACY_CUDA=config.legacy_cuda,
    UPDATE_EXPECTED=os.environ.get("UPDATE_EXPECTED", ""),
    GIT_CONFIG_NOSYSTEM="1",
    GIT_AUTHOR_NAME="test",
    GIT_COMMITTER_NAME="test",
    EMAIL="test@example.invalid",
)

# A machine with no CUDA and no micromamba has 11.8 as its only toolkit.
if b"release 11." not in subprocess.check_output([f"{config.cuda}/bin/nvcc", "--version"]):
    config.available_features.add("cuda-12-or-later")

paths = {
    "%tex2obj": tex2obj,
    "%nvcc": f"{config.cuda}/bin/nvcc",
    "%legacy-nvcc": f"{config.legacy_cuda}/bin/nvcc",
    "%python": sys.executable,
    "%cmake": config.cmake,
    "%build": config.build_dir,
    "%root": str(here.parent),
}
config.substitutions += [
    ("%check-migration", "%root/scripts/check-migration '%s' '%t.migration'"),
    *((name, shlex.quote(path)) for name, path in paths.items()),
]
