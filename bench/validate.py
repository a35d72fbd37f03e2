"""Prints as JSON the AUC and KS of a file of risks and outcomes, and the seconds to read it and compute them."""
import json
import sys
import time

import pandas
from scipy.stats import ks_2samp
from sklearn.metrics import roc_auc_score

start = time.perf_counter()
rows = pandas.read_csv(sys.argv[1])
auc = roc_auc_score(rows.bad, rows.risk)
ks = ks_2samp(rows.risk[rows.bad], rows.risk[~rows.bad], method="asymp").statistic
print(json.dumps({"auc": auc, "ks": ks, "seconds": time.perf_counter() - start}))
