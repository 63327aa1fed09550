"""Reading YAML settings into a checked model, with the line of any mistake."""

import re
from pathlib import Path
from typing import Any, Generic, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from lossanim.problems import Problem, unknown

_MOST_CHARACTERS = 20_000


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


Model = TypeVar("Model", bound=Settings)


class Yaml(Generic[Model]):
    """`text`, which starts on line `first_line` of `path`, as `model`."""

    def __init__(self, model: type[Model], text: str, path: Path, first_line: int = 1) -> None:
        self._path, self._first_line, self._text = path, first_line, text
        if len(text) > _MOST_CHARACTERS:
            raise Problem(f"settings are limited to {_MOST_CHARACTERS:,} characters", path)
        try:
            for event in yaml.parse(text, yaml.BaseLoader):
                if isinstance(event, yaml.AliasEvent):
                    raise self._problem("YAML aliases (*name) are not allowed", event.start_mark)
            self._root = yaml.compose(text, yaml.BaseLoader)
            self.value = model.model_validate(self._plain(self._root) if self._root else {})
        except yaml.MarkedYAMLError as error:
            hint = "; put a value in quotes if it holds ': ' or starts with a brace"
            raise self._problem(f"broken YAML: {error.problem}{hint}", error.problem_mark) from None
        except (yaml.YAMLError, RecursionError) as error:
            raise Problem(f"broken YAML: {str(error).splitlines()[0]}", path, first_line) from None
        except ValidationError as error:
            found = error.errors()[0]
            place = found["loc"]
            message = f"{'.'.join(map(str, place)) or 'settings'}: {found['msg']}"
            if found["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
                message = unknown("setting", str(place[-1]), _names(model))
            raise Problem(message, path, self.line(*place)) from None

    def line(self, *place: str | int) -> int:
        """The line of the value at `place`, or of the nearest value that holds it."""
        node, line = self._root, 0
        for step in place:
            if isinstance(node, yaml.MappingNode):
                children = {key.value: (key, value) for key, value in node.value}
            elif isinstance(node, yaml.SequenceNode):
                children = {index: (value, value) for index, value in enumerate(node.value)}
            else:
                break
            if step not in children:
                break
            start, node = children[step]
            line = start.start_mark.line
        return self._first_line + line

    def _plain(self, node: yaml.Node) -> Any:
        """Scalars stay text for the model to convert, so a title of "No" is not False."""
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(child) for child in node.value]
        if not isinstance(node, yaml.MappingNode):
            return node.value
        found = {}
        for key, value in node.value:
            if not isinstance(key.value, str):
                raise self._problem("put a value in quotes if it starts with '{'", key.start_mark)
            if key.value in found:
                raise self._problem(f"'{key.value}' is set twice", key.start_mark)
            if value.value == "" and re.match(r"[ \t]*#\w", self._text[value.end_mark.index :]):
                raise self._problem("put a value in quotes if it starts with '#'", key.start_mark)
            found[key.value] = self._plain(value)
        return {key: value for key, value in found.items() if value != ""}

    def _problem(self, message: str, mark: Any) -> Problem:
        return Problem(message, self._path, self._first_line + (mark.line if mark else 0))


def _names(model: type[Settings]) -> list[str]:
    schema = model.model_json_schema()
    parts = [schema, *schema.get("$defs", {}).values()]
    return [name for part in parts for name in part.get("properties", ())]
