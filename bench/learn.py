"""Data sets and scikit-learn measurements for the learn topic.

learn.py data DIR              writes each data set as NAME.csv
learn.py score FILE METHOD N   prints the mean held-out accuracy and fit seconds over N splits
"""
import sys
import timeit
import warnings

import numpy as np
from sklearn import datasets
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

warnings.simplefilter("ignore")


def write_datasets(output_directory):
    datasets_by_name = {
        "digits": datasets.load_digits(return_X_y=True),
        "wine": datasets.load_wine(return_X_y=True),
        "cancer": datasets.load_breast_cancer(return_X_y=True),
        "simulated": datasets.make_classification(3000, 20, n_informative=8, n_classes=4, random_state=1),
        "large": datasets.make_classification(100_000, 20, n_informative=8, n_classes=4, random_state=2),
    }
    for name, (x, y) in datasets_by_name.items():
        header = ",".join([f"x{i}" for i in range(x.shape[1])] + ["y"])
        np.savetxt(f"{output_directory}/{name}.csv", np.column_stack([x, y]), "%.6g", ",", header=header, comments="")


def print_scores(path, method, split_count):
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    scores = []
    for seed in range(1, int(split_count) + 1):
        x, test_x, y, test_y = train_test_split(table[:, :-1], table[:, -1], test_size=0.2, stratify=table[:, -1], random_state=seed)
        model = DecisionTreeClassifier(random_state=seed) if method == "tree" else make_pipeline(StandardScaler(), MLPClassifier(random_state=seed))
        fit_seconds = timeit.timeit(lambda: model.fit(x, y), number=1)
        scores.append((100 * model.score(test_x, test_y), fit_seconds))
    print(*np.mean(scores, axis=0))


{"data": write_datasets, "score": print_scores}[sys.argv[1]](*sys.argv[2:])
