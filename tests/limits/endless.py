"""Students' code that never returns."""

import itertools
import logging
import queue
import threading
import time

import networkx as nx


def loops():
    while True:
        pass


def catches_everything():
    while True:
        try:  # noqa: SIM105
            loops()
        except BaseException:
            pass


def keeps_what_it_catches():
    caught = []
    while True:
        try:
            while True:
                try:
                    return [].pop()
                except BaseException as error:
                    caught[:] = [error]
        except BaseException as error:
            caught.append(error)


def prints():
    todo = []
    while True:
        try:
            print("looking at", todo)
            return todo.pop()
        except:  # noqa: E722
            continue


def logs():
    todo = []
    while True:
        try:
            logging.getLogger("student").warning("looking at %s", todo)
            return todo.pop()
        except:  # noqa: E722
            continue


def recurses():
    try:
        recurses()
    except BaseException:
        recurses()


def branches(depth=200):
    return depth and branches(depth - 1) + branches(depth - 1)


def stays_in_a_library():
    max(map(len, nx.all_simple_paths(nx.complete_graph(30), 0, 1)))


def generates():
    sum(n for n in itertools.count())


def blocks():
    queue.PriorityQueue().get()


def blocks_again():
    while True:
        try:
            return queue.Queue().get()
        except BaseException:
            continue


def locks_twice():
    lock = threading.Lock()
    lock.acquire()
    lock.acquire()


def enters_twice():
    lock = threading.Lock()
    with lock, lock:
        pass


def dozes():
    while True:
        time.sleep(0.01)


BUSY = [loops, catches_everything, keeps_what_it_catches, prints, logs, recurses, branches]
BUSY += [stays_in_a_library, generates]
WAITING = [blocks, blocks_again, locks_twice, enters_twice, dozes]
