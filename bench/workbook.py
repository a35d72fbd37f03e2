"""pandas measurements for the workbook topic.

workbook.py FILE MODULE ENGINE   prints the row count and the seconds of read_excel with ENGINE, which needs MODULE
"""
import importlib
import sys
import time

import pandas

path, module, engine = sys.argv[1:]
importlib.import_module(module)  # so that the import is not timed
start = time.perf_counter()
table = pandas.read_excel(path, engine=engine)
print(len(table), time.perf_counter() - start)
