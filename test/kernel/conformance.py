"""Jupyter's own checks of a kernel. That of standard output does not apply: wcalc has no statement that prints."""
import time
import unittest

import jupyter_kernel_test


class WcalcKernelTests(jupyter_kernel_test.KernelTests):
    kernel_name = "wcalc"
    language_name = "wcalc"
    file_extension = ".wcalc"

    completion_samples = [
        {"text": "10 x A2 BS3+ S4 sus", "matches": {"sustained hits"}},
        {"text": "A2 BS3+ S4 vs T4 | ne", "matches": {"needed"}},
    ]
    complete_code_samples = ["", "roll 2d6", "let gun = A2 BS3+ S4", "{1, 2} x A2 BS3+ S4\n  vs T4"]
    incomplete_code_samples = ["10 x {bolter,", "(bolter and plasma", "A2 BS3+ S4 vs", "let gun =", 'note """one\ntwo']
    invalid_code_samples = ["A2 } vs T4", 'title "open', "A2 $ vs T4"]

    # An import that leaves a rule out says so.
    code_stderr = 'import "test/kernel/guns.csv"'
    code_page_something = "lethal hits?"
    code_generate_error = "A2 BS3+ S4 sustaned 1 vs T4"
    code_execute_result = [
        {"code": 'note "hello, world"', "result": "hello, world"},
        {"code": "roll 2d6", "mime": "text/html"},
    ]
    code_display_data = [
        {"code": "10 x A2 BS3+ S4 vs T4 Sv3+", "mime": "application/vnd.vegalite.v5+json"},
        {"code": "roll 2d6", "mime": "image/svg+xml"},
    ]
    code_history_pattern = "roll 2d?"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "A2 lethal hits"

    def test_clear_output(self):
        """Only long work shows progress that is then cleared, so the sample grows until it is long on this machine."""
        fights, seconds = "2 x HP30 AC15 +5 to hit 1d8 damage fights 3 x HP20 AC13 +4 to hit 1d6 damage | runs 200000\n", 0
        while seconds < 2:
            fights *= 2
            start = time.monotonic()
            self.execute_helper(f"ruleset dnd\n{fights}ruleset 40k", timeout=60)
            seconds = time.monotonic() - start
        self.code_clear_output = f"ruleset dnd\n{fights}ruleset 40k"
        super().test_clear_output()


if __name__ == "__main__":
    unittest.main()
