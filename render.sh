#!/usr/bin/env bash
# Sets lossanim up, the first time, and renders. Arguments go to `lossanim render`.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=.ci/setup.sh
source "$root/.ci/setup.sh"

set_up ""
exec "$venv/bin/lossanim" render "$@"
