"""Peer measurements for the network topic: Adam, in single precision, on one thread.

network.py sklearn|torch INPUTS HIDDEN CLASSES BATCH   prints samples per CPU second, the best of three runs
"""
import os
import sys
import time
import timeit
import warnings

os.environ["OMP_NUM_THREADS"] = "1"  # must be set before NumPy loads BLAS
import numpy as np

warnings.simplefilter("ignore")
EPOCHS = 10
input_count, hidden_count, class_count, batch_size = map(int, sys.argv[2:])
x = np.random.default_rng(1).normal(size=(4096, input_count)).astype("float32")
y = x[:, :class_count].argmax(axis=1)


def train_with_sklearn():
    from sklearn.neural_network import MLPClassifier

    MLPClassifier((hidden_count,), batch_size=batch_size, max_iter=EPOCHS, n_iter_no_change=EPOCHS, random_state=1).fit(x, y)


def train_with_torch():
    import torch
    from torch import nn

    rows, targets = torch.from_numpy(x), torch.from_numpy(y)
    net = nn.Sequential(nn.Linear(input_count, hidden_count), nn.ReLU(), nn.Linear(hidden_count, class_count))
    adam = torch.optim.Adam(net.parameters(), fused=True)
    for _ in range(EPOCHS):
        for batch_indexes in torch.randperm(len(x)).split(batch_size):
            adam.zero_grad()
            nn.functional.cross_entropy(net(rows[batch_indexes]), targets[batch_indexes]).backward()
            adam.step()


train = {"sklearn": train_with_sklearn, "torch": train_with_torch}[sys.argv[1]]
train()  # warm-up, so that imports are not timed
print(EPOCHS * len(x) / min(timeit.repeat(train, timer=time.process_time, number=1, repeat=3)))
