"""Excel workbooks."""

import logging
import warnings
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any
from zipfile import BadZipFile

from ..errors import InputError
from .columns import Columns, Record
from .tables import HEADER_WITHIN, find_header, read_rows

logger = logging.getLogger(__name__)


def read_workbook(file: IO[bytes], name: str, columns: Columns) -> Iterator[Record]:
    """Each sheet with a text column is a table of its own. A formula gives the value that Excel last showed."""
    import openpyxl  # only now, as it is slow to import

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        skipped = []
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs state a wrong size
            rows = (list(map(_as_text, row)) for row in sheet.iter_rows(values_only=True))
            top = list(islice(rows, HEADER_WITHIN))
            known, start = find_header(top, columns)
            if not known:
                skipped.append(sheet.title)
                continue
            table = f"{name}, sheet {sheet.title}"
            padded = (cells + [""] * (len(top[start]) - len(cells)) for cells in chain(top[start:], rows))
            yield from read_rows(
                ((f"{table}, row {n}", cells) for n, cells in enumerate(padded, start + 1)), table, columns
            )
    except InputError:
        raise
    except (BadZipFile, KeyError, SyntaxError, ValueError, zlib.error):  # broken XML is a SyntaxError
        raise InputError(f"{name} is damaged, locked with a password, or no Excel workbook. Save it again.") from None
    if len(skipped) == len(sheets):
        columns.check({}, name)
    if skipped:
        logger.warning(f"{name}: skipped the sheets that have no text column: {', '.join(skipped)}.")


def _as_text(value: Any) -> str:
    return "" if value is None else str(value)
