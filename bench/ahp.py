"""Prints NumPy's AHP scores for the problem in the JSON file sys.argv[1]."""
import json
import sys

import numpy as np


def compute_priorities(problem, criterion):
    names = problem["options"] if criterion else problem["criteria"]
    matrix = np.eye(len(names))
    for row in problem["judgements"]:
        if row["criterion"] == criterion:
            i, j = names.index(row["first"]), names.index(row["second"])
            matrix[i, j] = row["ratio"]
            matrix[j, i] = 1 / row["ratio"]
    eigenvalues, eigenvectors = np.linalg.eig(matrix)
    vector = eigenvectors[:, eigenvalues.real.argmax()].real
    return vector / vector.sum()


with open(sys.argv[1]) as file:
    problem = json.load(file)
priorities = np.array([compute_priorities(problem, name) for name in problem["criteria"]])
print(json.dumps((compute_priorities(problem, "") @ priorities).tolist()))
