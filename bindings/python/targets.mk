.PHONY: python test-python bench-python validate check-install

WITH_PYTHON := -DCAROM_PYTHON=ON -DPython_EXECUTABLE=$(CURDIR)/$(VENV)/bin/python

python: python-tools ## build/venv, with the Python package installed
	$(NEED) build window
	cmake --preset release --log-level=NOTICE $(WITH_PYTHON)
	cmake --build --preset release --target carom_cli carom_python
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --no-build-isolation --no-deps --force-reinstall \
	  --config-settings cmake.source-dir=bindings/python/prebuilt .

test: test-python
test-python: python ## The tests of the Python package, and the programs written for the first release
	$(NEED) video
	$(VENV)/bin/pytest tests/python tests/release

bench: bench-python
bench-python: python
	$(VENV)/bin/python bench/python_bench.py

validate: python ## Rerun and plot the comparisons with published values; EFFORT=10 runs ten times as long
	$(VENV)/bin/python -m validation --effort $(or $(EFFORT),1)

check-install: python-tools ## Install the last commit in each of the four ways, outside the checkout
	$(NEED) build
	$(VENV)/bin/pytest tests/install
