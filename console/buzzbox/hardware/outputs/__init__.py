"""Drives the lamps, the piezo and the OLED panels.

To add a kind of output, such as a speaker:

1. Write its driver in a module here, as `piezo.py` is.
2. Give `Outputs` a `_show_...` method for it, and call that from `Outputs.show` in `outputs.py`.
3. Name it in `config/schema.py`, and open it in `Hardware.outputs` in `hardware/wiring.py`.
4. Have `buzzbox doctor` open it too, in `BoxCheck._check_outputs` in `setup/checks.py`.

If it can give the cue that starts a race, it also needs an `Output` in `core/capabilities.py`.
"""
