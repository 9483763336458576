"""Compile a helper only as far as its callers need.

Numba optimises every function with all that it calls, and makes machine code of it, even where that code is only ever
linked into a caller and optimised there again. Leaving both steps to the kernel saves a sixth of the first run.
"""

from typing import Any

from llvmlite import binding
from numba.core import codegen, compiler


class _ForLinking(codegen.JITCodeLibrary):
    _final_module: Any

    def add_ir_module(self, ir_module: Any) -> None:
        for function in ir_module.functions:
            if not function.is_declaration and "alwaysinline" not in function.attributes:
                function.attributes.add("noinline")
        super().add_ir_module(ir_module)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()
        # Numba goes on to store a pointer in each of these variables, so they alone are loaded.
        names = [each.name for each in self._final_module.global_variables if "NumbaEnv" in each.name]
        self._final_module = binding.parse_assembly("\n".join(f'@"{name}" = common global ptr null' for name in names))
        super()._finalize_final_module()


class HelperCompiler(compiler.Compiler):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.state.library = _ForLinking(self.state.targetctx.codegen(), "helper")
