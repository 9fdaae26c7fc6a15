"""Exports a listing as a workbook in which text stays text."""

from datetime import datetime
from decimal import Decimal
from io import BytesIO
from pathlib import Path

from openharness.packs.figures import shown
from openharness.packs.result import Listing

MAX_CELL = 32767


def write_workbook(listing: Listing, location: Path) -> None:
    from xlsxwriter import Workbook

    # In memory, so that a full disk gives an ordinary file error.
    with Workbook(content := BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # The same cards give the same bytes.
        sheet = book.add_worksheet(listing.title)
        # Formatted as text, a cell stays text also after someone has edited it.
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for column, heading in enumerate(listing.headings):
            sheet.write_string(0, column, heading, bold)
            widest = max((len(shown(row[column])) for row in listing.rows[:200]), default=0)
            sheet.set_column(column, column, min(max(widest, len(heading) + 2), 50) + 2)
        for number, row in enumerate(listing.rows, 1):
            for column, value in enumerate(row):
                if type(value) in (int, Decimal):
                    sheet.write_number(number, column, value)
                elif value is not None:
                    # An escape in JSON can give half a character, which no file can hold.
                    sheet.write_string(number, column, shown(value)[:MAX_CELL].encode(errors="replace").decode(), text)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(listing.rows), len(listing.headings) - 1)
    location.write_bytes(content.getvalue())
