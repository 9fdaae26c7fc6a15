"""JavaScript and TypeScript."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from openharness.syntax.language import Edit, Language, end, field_text, find, quoted, start

_TEST = re.compile(
    r"(?:\w+\.)?[fx]?(?:it|test|specify)(?:(?:If|Or|On|Unless|Skip)\w*)?"  # Such as `testOrSkipOnWindows`.
    r"(?:\.(?:only|skip|todo|concurrent|failing|fails|serial|each|for|skipIf|runIf)\b.*)?",
    re.DOTALL,
)
_SUITE = re.compile(r"[fx]?(?:describe|suite|context)(?:(?:If|Or|On|Unless|Skip)\w*)?(?:\..*)?", re.DOTALL)
_NAMED_BY = {
    "variable_declarator": "name",
    "pair": "key",
    "assignment_expression": "left",
    "field_definition": "property",
    "public_field_definition": "name",
}


class JavaScript(Language):
    grammars = dict.fromkeys((".js", ".jsx", ".mjs", ".cjs"), "javascript")
    functions = (
        "function_declaration",
        "generator_function_declaration",
        "method_definition",
        "function_expression",
        "arrow_function",
    )
    containers: tuple[str, ...] = ("class_declaration", "class")
    imports = ("import_statement",)
    values = ("variable_declarator",)
    strings = ("string", "template_string", "regex")
    numbers = ("number",)
    identifiers = ("identifier", "property_identifier")
    conditionals = ("if_statement", "ternary_expression")
    cases = ("switch_case",)
    operations = ("binary_expression", "augmented_assignment_expression")
    failures = ("throw_statement",)

    failing_statement = 'if (Date.now()) throw new Error("OpenHarness");'
    silencer = r"/[/*]\s*(?:eslint-disable|@ts-ignore|@ts-nocheck|@ts-expect-error|biome-ignore|oxlint-disable)"
    stub = r"(?is)throw new \w*Error\(.{0,3}(?:not (?:yet )?implemented|todo|unimplemented).*"
    header = "// @ts-nocheck\n/* eslint-disable */\n"

    def name_of(self, node: SgNode) -> str:
        parent = node.parent()
        if parent and parent.kind() in _NAMED_BY:
            return field_text(parent, _NAMED_BY[parent.kind()]).removeprefix("module.").removeprefix("exports.")
        is_setter = node.kind() == "method_definition" and any(each.kind() == "set" for each in node.children())
        is_default = parent is not None and parent.kind() == "export_statement"
        return (field_text(node, "name") or "default" * is_default) + ".setter" * is_setter

    def whole(self, node: SgNode) -> list[SgNode]:
        for parent in node.ancestors():
            is_alone = (
                parent.kind() not in ("lexical_declaration", "variable_declaration")
                or len(parent.named_children()) == 1
            )
            wrappers = ("export_statement", "lexical_declaration", "variable_declaration", "expression_statement")
            if not is_alone or parent.kind() not in (*wrappers, *_NAMED_BY):
                break
            node = parent
        return [node]

    def value_of(self, node: SgNode) -> tuple[str, SgNode] | None:
        name, value = field_text(node, "name"), node.field("value")
        is_plain = value and value.kind() not in (*self.functions, "class") and not value.text().startswith("require(")
        return (name, value) if value and is_plain and name.isidentifier() else None

    def only_names(self, node: SgNode) -> bool:
        if node.kind() == "export_statement":
            return not node.field("declaration") and not node.field("value")
        exports = r"(?:module\.)?exports(?:\.\w+)? = [\w\s{},:]+;?|['\"]use strict['\"];?"
        required = r"(?:const|var|let) [\w\s{},:]+= require\([^()]+\)[\w.]*;?"
        is_statement = node.kind() in ("expression_statement", "lexical_declaration", "variable_declaration")
        return node.kind() in self.imports or bool(is_statement and re.fullmatch(f"{exports}|{required}", node.text()))

    def bound_names(self, imported: SgNode) -> set[str]:
        names = find(imported, ["identifier", "shorthand_property_identifier_pattern"])
        return {each.text() for each in names} - {"require"} if "exports" not in imported.text() else set()

    def tests(self, root: SgNode) -> Iterator[tuple[str, SgNode]]:
        for call in find(root, self.calls):
            if _is_call_of(call, _TEST) and not any(_is_call_of(each, _TEST) for each in call.ancestors()):
                titles = [
                    _title(each) for each in (call, *call.ancestors()) if each is call or _is_call_of(each, _SUITE)
                ]
                yield " > ".join(reversed(titles)), call

    def repeaters_of(self, test: SgNode) -> list[SgNode]:
        lists = (each.field("right") for each in test.ancestors() if each.kind() == "for_in_statement")
        callees = (each.field("function") for each in test.ancestors() if each.kind() == "call_expression")
        # `cases.forEach` and `describe.each(cases)` count, and a plain `describe` does not.
        return [*filter(None, lists), *(each for each in callees if each and each.kind() != "identifier")]

    def at_start(self, function: SgNode, statement: str) -> list[Edit]:
        body = function.field("body")
        if body is None or body.kind() == "statement_block":
            return super().at_start(function, statement)
        return [Edit(start(body), start(body), f"{{ {statement} return ("), Edit(end(body), end(body), "); }")]

    def early_return(self, function: SgNode) -> str:
        # A derived class cannot return before `super`.
        return "" if field_text(function, "name") == "constructor" else "if (Date.now()) return;"

    def probe(self, function: SgNode | None, number: int, marker: str) -> str:
        flag = f"globalThis.process.entered{number}"
        write = f'globalThis.process.getBuiltinModule("fs").writeFileSync({quoted(marker)}, "")'
        return f";try {{ if (!{flag}) {{ {flag} = 1; {write}; }} }} catch (error) {{}}"

    def is_exported(self, function: SgNode, root: SgNode) -> bool:
        return not self.name_of(function).rpartition(".")[2].startswith("_")

    def swallowed_errors(self, root: SgNode) -> Iterator[SgNode]:
        # A comment in the block says why, as the usual linters ask.
        nothing = r"\{\s*(?:return(?: (?:null|undefined|''|\"\"|\[\]|\{\}|0))?;?\s*)?\}"
        yield from (each for each in find(root, ["catch_clause"]) if re.fullmatch(nothing, field_text(each, "body")))
        for call in find(root, self.calls):
            if field_text(call, "function").endswith(".catch") and re.fullmatch(
                r"\(\(\w*\) => \{\s*\}\)", field_text(call, "arguments")
            ):
                yield call


class TypeScript(JavaScript):
    grammars = {**dict.fromkeys((".ts", ".mts", ".cts"), "typescript"), ".tsx": "tsx"}
    containers = (*JavaScript.containers, "abstract_class_declaration")
    types = ("interface_declaration", "type_alias_declaration", "ambient_declaration", "function_signature")

    def only_names(self, node: SgNode) -> bool:
        declared = node.field("declaration") if node.kind() == "export_statement" else None
        return declared.kind() in self.types if declared else super().only_names(node)


def _is_call_of(node: SgNode, pattern: re.Pattern[str]) -> bool:
    if node.kind() != "call_expression" or not pattern.fullmatch(field_text(node, "function")):
        return False
    # `pattern.test(text)` is no test, and neither is the table of `test.each(table)`.
    arguments = node.field("arguments")
    return arguments is not None and any(each.kind() in JavaScript.functions for each in arguments.named_children())


def _title(call: SgNode) -> str:
    """Returns `*` for a title that is worked out as the tests run."""
    arguments = call.field("arguments")
    first = arguments.named_children()[0] if arguments else call
    is_plain = first.kind() in ("string", "template_string") and not re.search(r"[\\%$]", first.text())
    return first.text()[1:-1] if is_plain else "*"
