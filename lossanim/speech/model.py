"""Finding a Piper voice, and preparing its model to be repeatable and to report durations."""

import re
from pathlib import Path

from lossanim.problems import Problem

DEFAULT_VOICE = "en_US-ljspeech-medium"
_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(\w+)")
_WAYS_OUT = "Use --voice PATH for a Piper model on disk, or --voice none for a silent video."


def unusable(voice: str, reason: object) -> Problem:
    return Problem(f"the voice {voice} cannot be had: {reason}. {_WAYS_OUT}")


def is_name(voice: str) -> bool:
    return bool(_NAME.fullmatch(voice))


def locate(voice: str, afresh: bool = False) -> tuple[Path, Path]:
    """The model and its settings. A named voice is downloaded once, and then read offline."""
    name = _NAME.fullmatch(voice)
    if name is None:
        files = Path(voice), Path(f"{voice}.json")
        for file in files:
            if not file.is_file():
                raise unusable(voice, f"{file} is neither a file nor the name of a Piper voice")
        return files

    from huggingface_hub import (
        get_hf_file_metadata,
        hf_hub_download,
        hf_hub_url,
        try_to_load_from_cache,
    )

    def fetch(file: str) -> Path:
        kept = try_to_load_from_cache(_REPOSITORY, file)
        if isinstance(kept, str) and not afresh:
            return Path(kept)
        try:
            # Fails at once with no network, where a download would retry for half a minute.
            get_hf_file_metadata(hf_hub_url(_REPOSITORY, file))
            return Path(hf_hub_download(_REPOSITORY, file, force_download=afresh))
        except Exception as error:  # the hub client passes on its HTTP library's errors too
            reason = (str(error).strip() or repr(error)).splitlines()[0].rstrip(".")
            raise unusable(voice, f"the download from Hugging Face failed ({reason})") from error

    stem = f"{name[2]}/{name[1]}/{name[3]}/{name[4]}/{voice}.onnx"
    return fetch(stem), fetch(f"{stem}.json")


def prepare(model_file: Path) -> bytes:
    """The model with its durations as an output, and its random nodes reading fixed noise.

    Setting the noise to zero would be repeatable too, but makes the voice flat.
    """
    import numpy as np
    import onnx
    from onnx.helper import make_node
    from piper.patch_voice_with_alignment import add_alignment_output

    model = onnx.load(model_file)
    graph = model.graph
    if len(graph.output) == 1:
        add_alignment_output(model)
    noise = np.random.RandomState(0).standard_normal(262_139).astype(np.float32)
    constants = {"noise": noise, "zero": np.int64(0), "one": np.int64(1), "length": len(noise)}
    graph.initializer.extend(
        onnx.numpy_helper.from_array(np.asarray(value), f"fixed/{name}")
        for name, value in constants.items()
    )
    for place, node in reversed(list(enumerate(graph.node))):
        if node.op_type == "RandomNormalLike":
            like, out = node.input[0], node.output[0]
            steps = (
                make_node("Shape", [like], [f"{out}/shape"]),
                make_node("Size", [like], [f"{out}/size"]),
                make_node("Range", ["fixed/zero", f"{out}/size", "fixed/one"], [f"{out}/count"]),
                make_node("Mod", [f"{out}/count", "fixed/length"], [f"{out}/places"]),
                make_node("Gather", ["fixed/noise", f"{out}/places"], [f"{out}/flat"]),
                make_node("Reshape", [f"{out}/flat", f"{out}/shape"], [out]),
            )
            del graph.node[place]
            for step in reversed(steps):
                graph.node.insert(place, step)
    return bytes(model.SerializeToString())
