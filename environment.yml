# From a clone: conda env create -f environment.yml && conda activate style-workbench
name: style-workbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbval>=0.11
  - nltk>=3.9.1
  - numpy>=2.0
  - pandas>=2.2.2
  - papermill>=2.6
  - scikit-learn>=1.6
  - pip
  # pip adds the workbench and the smaller packages that pyproject.toml lists.
  - pip:
      - -e .
