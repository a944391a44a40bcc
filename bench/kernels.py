"""Times cells in a Jupyter kernel. Takes the kernel's name, reads a JSON list of cells, and prints milliseconds as JSON."""
import json
import sys
import time

from jupyter_client.manager import start_new_kernel


def measure_ms(operation):
    start = time.perf_counter()
    result = operation()
    return result, 1000 * (time.perf_counter() - start)


(manager, client), startup_ms = measure_ms(lambda: start_new_kernel(kernel_name=sys.argv[1]))


def run_cell(cell):
    reply, duration_ms = measure_ms(lambda: client.execute_interactive(cell, output_hook=lambda message: None, timeout=120))
    return duration_ms if reply["content"]["status"] == "ok" else None


try:
    # Reports the second execution of each cell, which excludes JIT warm-up.
    print(json.dumps([startup_ms] + [(run_cell(cell), run_cell(cell))[1] for cell in json.load(sys.stdin)]))
finally:
    client.stop_channels()
    manager.shutdown_kernel(now=True)
