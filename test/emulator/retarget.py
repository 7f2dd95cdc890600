"""Turns an AMD GPU's LLVM IR into the host's, with calls to the emulator.

It works on the text, as the IR is that of the HIP compiler, whichever LLVM hipshift is built with.
"""

from __future__ import annotations

import itertools
import re
from dataclasses import dataclass, field

from block_order import Loop, block_order

FUNCTION = re.compile(r"^(define [^\n]*\{\n)(.*?)^\}", re.MULTILINE | re.DOTALL)
LABEL = re.compile(r"([^\s:]+):\s*(?:; (?:preds = (.*)|No predecessors!))?")
# A call that may lead to a meeting of lanes: any but those of LLVM's own intrinsics.
CALL = re.compile(r"\bcall [^@]*(?:@(?!llvm\.|emulator)|%[\w.]+\()")
# Lanes are in step for these, which old code relies on, and a loop may wait for another wavefront.
ORDERED_ACCESS = re.compile(r"\b(?:(?:load|store) (?:volatile|atomic)|atomicrmw|cmpxchg) ")

REWRITES = [
    (r"^(?:target |attributes #|@llvm\.compiler\.used).*\n", ""),
    (r"^(define .*\)) [^()\n]*\{$", r"\1 {"),
    (r" #\d+(?=$|,)", ""),
    (r"inttoptr (i32 \S+) to ptr addrspace\(3\)", r"call ptr @emulatorSharedPointer(\1)"),
    (r"(?:,| |, )addrspace\(\d+\)", ""),
    (r"\baddrspacecast\b", "bitcast"),
    (r' amdgpu_kernel| syncscope\("[\w-]*"\)', ""),
]
DECLARATIONS = """
declare void @emulatorEnter(i32)
declare void @emulatorLeave()
declare void @emulatorMeet(i32)
declare ptr @emulatorSharedPointer(i32)

; The host's code for bfloat calls this, which libgcc has only since version 13.
define hidden bfloat @__truncsfbf2(float %wide) {
  %word = bitcast float %wide to i32
  %high = lshr i32 %word, 16
  %odd = and i32 %high, 1
  %bias = add i32 %odd, 32767
  %sum = add i32 %word, %bias
  %near = lshr i32 %sum, 16
  %nan = fcmp uno float %wide, 0.0
  %either = select i1 %nan, i32 32767, i32 %near
  %short = trunc i32 %either to i16
  %result = bitcast i16 %short to bfloat
  ret bfloat %result
}
"""


@dataclass
class Block:
    predecessors: list[str] = field(default_factory=list)
    label: str = ""
    lines: list[str] = field(default_factory=list)


def _blocks(body: str) -> dict[str, Block]:
    """The first is the entry, which has a label only as its successors' predecessor."""
    entry = current = Block()
    others: dict[str, Block] = {}
    for line in body.splitlines():
        if label := LABEL.fullmatch(line):
            current = others[label[1]] = Block(re.findall(r"%([^,]+)", label[2] or ""), line)
        else:
            current.lines.append(line)
    if not entry.lines:
        return others
    unlabelled = {each for block in others.values() for each in block.predecessors} - others.keys()
    return {min(unlabelled, default=""): entry, **others}


def _with_sites(body: str) -> str:
    """Numbers the places where lanes may meet, in the order in which a wavefront comes to them."""
    blocks = _blocks(body)
    sites = itertools.count(1)
    starts: dict[str, int] = {}
    for item in block_order(next(iter(blocks)), {name: block.predecessors for name, block in blocks.items()}):
        if isinstance(item, Loop):
            _meet_each_round(blocks, item, starts[item.head], next(sites))
        else:
            starts[item] = next(sites)
            blocks[item].lines = [_at_site(line, next(sites)) for line in blocks[item].lines]
    return "".join(f"{line}\n" for block in blocks.values() for line in (block.label, *block.lines))


def _at_site(line: str, site: int) -> str:
    if CALL.search(line):
        return f"  call void @emulatorEnter(i32 {site})\n{line}\n  call void @emulatorLeave()"
    return f"  call void @emulatorMeet(i32 {site})\n{line}" if ORDERED_ACCESS.search(line) else line


def _meet_each_round(blocks: dict[str, Block], loop: Loop, start: int, end: int) -> None:
    if not any(re.search("@emulator(Enter|Meet)", line) for name in loop.blocks for line in blocks[name].lines):
        return
    head = blocks[loop.head]
    sources = ", ".join(f"[ {end if each in loop.blocks else start}, %{each} ]" for each in head.predecessors)
    phis = sum(" = phi " in line for line in head.lines)
    head.lines.insert(phis, f"  %site.{end} = phi i32 {sources}\n  call void @emulatorMeet(i32 %site.{end})")


def _as_host_call(use: re.Match[str]) -> str:
    """The C++ side takes a bool as a whole byte."""
    arguments = re.sub(r"\bi1\b", "i1 zeroext", use[2]).replace(" immarg", "")
    return f"@amdgcn_{use[1].replace('.', '_')}{arguments}"


def retarget(ir: str) -> str:
    if assembly := re.search(r'\bcall [^@\n]*\basm [a-z ]*"([^"]*)"', ir):
        raise ValueError(f"the emulator cannot run the inline assembly '{assembly[1]}'")
    for pattern, replacement in REWRITES:
        ir = re.sub(pattern, replacement, ir, flags=re.MULTILINE)
    ir = re.sub(r"@llvm\.amdgcn\.([\w.]+)(.*)", _as_host_call, ir)
    return FUNCTION.sub(lambda function: f"{function[1]}{_with_sites(function[2])}}}", ir) + DECLARATIONS
