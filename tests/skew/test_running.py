"""Workers, stopping and resuming, with real processes."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from dataclasses import replace

import numpy as np
import psutil
import pytest

from core.errors import ServiceError
from core.skew import Settings, pool, run_grid, run_sweep
from core.skew.plan import make_plan
from core.skew.run import Job

QUICK = Settings(classifiers=("boosting", "mlp", "logistic"), points=5, seeds=2, trees=9, epochs=9)
# Its second classifier takes minutes, so whatever ends it must end it in the middle of a fit.
ENDLESS = Settings(
    classifiers=("logistic", "boosting"), points=5, seeds=1, first_seed=9, trees=2000
)
COMMAND = ["sweep", "--points=5", "--seeds=1", "--first-seed=9", "--trees=2000", "--format=json"]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def workers(pid=None):
    found = []
    for child in psutil.Process(pid).children():
        try:
            if "LokyProcess" in " ".join(child.cmdline()):
                found.append(child)
        except psutil.NoSuchProcess:
            continue
    return found


def same(first, second):
    names = first.settings.classifiers
    return all(np.array_equal(first.scores(name), second.scores(name)) for name in names)


def test_results_do_not_depend_on_the_number_of_workers(data):
    settings = replace(QUICK, points=2, seeds=1, trees=2)
    assert same(*(run_sweep(data, settings, jobs=jobs, refit=True) for jobs in (1, 2)))


def test_cheap_models_come_first_with_an_estimate_and_a_repeat_fits_nothing(data, toy, cache):
    order = [fit.classifier for fit in make_plan(data, Settings()).fits[:126:21]]
    assert order == ["logistic", "linear", "svc", "forest", "mlp", "boosting"]
    steps = []
    first = run_sweep(toy, QUICK, progress=lambda *step: steps.append(step))
    assert steps[0][0].startswith("0 of 30 models trained, about ")
    assert [done for _, done in steps] == [made / 30 for made in range(31)]
    assert same(first, run_sweep(toy, QUICK, progress=lambda *step: pytest.fail("It fitted.")))
    assert all(b"did thing" not in file.read_bytes() for file in cache.iterdir())


def test_two_sweeps_share_the_workers_and_a_stop_ends_only_one(data, toy, cache):
    slow, quick = Job(make_plan(data, ENDLESS)), Job(make_plan(toy, QUICK))
    wanted = threading.Event()
    wanted.set()
    slow.start(wanted.is_set)
    until(lambda: slow.done == 0.5)
    quick.start(lambda: True)
    assert 0 < len(workers()) <= pool.CORES
    busy = workers()
    wanted.clear()
    until(lambda: not slow.is_running and not quick.is_running)
    assert not all(map(alive, busy))
    assert len(workers()) <= pool.CORES
    assert (slow.done, slow.error, quick.done) == (0.5, None, 1)
    assert same(quick.sweep(), run_sweep(toy, QUICK, refit=True))
    assert Job(slow.plan).done == 0.5


def test_a_worker_s_death_is_an_error_that_loses_nothing(data, toy, cache):
    job = Job(make_plan(data, ENDLESS))
    job.start(lambda: True)
    until(lambda: job.done == 0.5)
    for worker in workers():
        worker.kill()
    until(lambda: not job.is_running)
    assert isinstance(job.error, ServiceError)
    assert Job(job.plan).done == 0.5
    assert run_sweep(toy, QUICK).is_complete


@pytest.mark.skipif(os.name != "posix", reason="It sends signals.")
@pytest.mark.parametrize("ending", ["kill", "Ctrl-C"])
def test_a_sweep_resumes_after_its_process_ends(data, root, cache, tmp_path, ending):
    """This also runs the workers under the installed name, `slantwise.core`."""
    (tmp_path / "slantwise").symlink_to(root)
    plan = make_plan(data, ENDLESS)
    with subprocess.Popen(
        [sys.executable, "-m", "slantwise.core", *COMMAND, "--classifiers=boosting,logistic"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": ""},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            until(lambda: Job(plan).done == 0.5)
            children = psutil.Process(process.pid).children()
            if ending == "Ctrl-C":
                os.killpg(process.pid, signal.SIGINT)
                lines = process.communicate(timeout=60)[1].splitlines()
                assert (process.returncode, "resume" in lines[-1]) == (130, True)
                assert all(line.startswith("slantwise: ") for line in lines)
        finally:
            process.kill()
        until(lambda: not any(map(alive, children)))

    more, steps = replace(ENDLESS, classifiers=("logistic", "svc")), []
    resumed = run_sweep(data, more, progress=lambda _, done: steps.append(done))
    assert steps == [0.5, 0.6, 0.7, 0.8, 0.9, 1]
    assert same(resumed, run_sweep(data, more, refit=True))


@pytest.mark.skipif(os.name != "posix", reason="It sends signals.")
def test_a_worker_leaves_ctrl_c_to_its_parent_from_its_first_moment(root, cache):
    command = [sys.executable, "-m", "core", *COMMAND, "--classifiers=logistic", "--jobs=1"]
    with subprocess.Popen(
        command,
        cwd=root,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        until(lambda: workers(process.pid))
        workers(process.pid)[0].send_signal(signal.SIGINT)
        errors = process.communicate(timeout=120)[1]
    assert process.returncode == 0, errors


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and one worker on loopback, in a folder from which `core` cannot be imported."""
    options = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    options.append(f"--scheduler-file={tmp_path / 'scheduler.json'}")
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *role, *options],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": "", "TMPDIR": str(tmp_path)},
            stderr=subprocess.DEVNULL,
        )
        for role in (["scheduler", "--port=0"], ["worker", "--nthreads=1", "--no-nanny"])
    ]
    try:
        file = tmp_path / "scheduler.json"
        until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        yield json.loads(file.read_text())["address"], processes[0]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_results_and_its_loss_is_one_error(data, cluster, cache, capfd):
    address, scheduler = cluster
    settings = replace(QUICK, points=5, seeds=1, trees=2, mitigation="augment")
    assert same(run_sweep(data, settings, scheduler=address), run_sweep(data, settings, refit=True))
    staged = ("trees", [1, 3], data, replace(settings, classifiers=("forest",), points=2))
    assert run_grid(*staged, scheduler=address).rows() == run_grid(*staged, refit=True).rows()

    def lose(step, done):
        if done == 0.5:
            scheduler.kill()

    with pytest.raises(ServiceError, match="stopped answering"):
        run_sweep(data, ENDLESS, scheduler=address, progress=lose)
    assert Job(make_plan(data, ENDLESS)).done == 0.5
    assert capfd.readouterr().err == ""
