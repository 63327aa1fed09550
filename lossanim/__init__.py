"""Narrated, captioned lessons on loss functions, from a transcript and a table.

The Python API is `lossanim.api`.
"""

import os

# ONNX Runtime reports its use to Microsoft unless this is set by the time it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
