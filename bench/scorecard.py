"""Data sets and scikit-learn measurements for the scorecard topic.

scorecard.py split DIR CSV...   writes training and test files, and prints the peers' AUC on each as JSON
scorecard.py large FILE         writes 100,000 simulated rows by 20, and prints the seconds that boosting takes

The last column of each CSV is its target.
"""
import json
import os
import sys
import timeit
import warnings

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

warnings.simplefilter("ignore")


def simulate_loans(row_count, seed):
    """Returns simulated loans with mixed types, missing values, curved effects and about 5% defaults."""
    rng = np.random.default_rng(seed)
    numbers = rng.normal(size=(row_count, 14)) + 0.5 * rng.normal(size=(row_count, 1))
    codes = rng.integers(0, [2, 3, 5, 8, 12, 30], size=(row_count, 6))
    logits = numbers[:, :8] @ rng.normal(0, 0.3, 8) + 0.25 * numbers[:, 8] ** 2 + 0.8 * (numbers[:, 9] > 1)
    logits += sum(rng.normal(0, 0.35, 30)[column] for column in codes.T[:4])
    numbers[:, :3] = 1000 * np.exp(numbers[:, :3])
    is_missing = rng.random(numbers.shape) < np.linspace(0.1, -0.1, 14)
    logits += 0.5 * is_missing[:, 0]
    table = pd.DataFrame(np.where(is_missing, np.nan, numbers).round(2)).add_prefix("x")
    for index, column in enumerate(codes.T):
        table[f"category{index}"] = np.char.add("level_", column.astype(str))
    table["y"] = (rng.random(row_count) < 1 / (1 + np.exp(3.5 + logits.mean() - logits))).astype(int)
    return table


def load_tables(paths):
    tables = {"cancer": datasets.load_breast_cancer(as_frame=True).frame}
    tables["simulated-2000"] = simulate_loans(2000, 1)
    tables["simulated-20000"] = simulate_loans(20_000, 2)
    return tables | {os.path.basename(path).removesuffix(".csv"): pd.read_csv(path) for path in paths}


def convert_categories(inputs):
    return inputs.astype({name: "category" for name in inputs.select_dtypes(exclude="number")})


def write_splits(output_directory, *paths):
    reports = []
    for name, table in load_tables(paths).items():
        inputs, target = table.iloc[:, :-1], table.iloc[:, -1]
        labels = (target == target.value_counts().idxmin()).astype(int)
        logistic = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler(), LogisticRegression(max_iter=1000))
        peers = {
            "Boosting": (HistGradientBoostingClassifier(random_state=1), convert_categories(inputs)),
            "Logistic": (logistic, pd.get_dummies(inputs, dtype=float)),
        }
        report = {"Name": name, "Splits": []} | {peer: 0 for peer in peers}
        folds = list(StratifiedKFold(5, shuffle=True, random_state=1).split(inputs, labels))
        for index, (training, test) in enumerate(folds):
            prefix = f"{output_directory}/{name}-{index}"
            report["Splits"].append(prefix)
            inputs.assign(y=labels).iloc[training].to_csv(prefix + "-training.csv", index=False)
            inputs.assign(y=labels).iloc[test].to_csv(prefix + "-test.csv", index=False)
            for peer, (model, encoded) in peers.items():
                model.fit(encoded.iloc[training], labels.iloc[training])
                report[peer] += roc_auc_score(labels.iloc[test], model.predict_proba(encoded.iloc[test])[:, 1]) / len(folds)
        reports.append(report)
    print(json.dumps(reports))


def time_boosting(path):
    table = simulate_loans(100_000, 3)
    table.to_csv(path, index=False)
    inputs = convert_categories(table.iloc[:, :-1])
    print(np.median(timeit.repeat(lambda: HistGradientBoostingClassifier(random_state=1).fit(inputs, table["y"]), number=1, repeat=3)))


{"split": write_splits, "large": time_boosting}[sys.argv[1]](*sys.argv[2:])
