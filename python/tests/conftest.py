import networkx as nx
import pytest


@pytest.fixture
def triangles():
    return [(1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (4, 6), (5, 6)]


@pytest.fixture
def lesmis():
    return nx.les_miserables_graph()
