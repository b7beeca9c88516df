# conda env create -f environment.yml && conda activate coastguard && coastguard lab
name: coastguard
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - cloudpickle>=3
  - ipykernel>=6.17,!=7.0.0
  - ipython>=7.34
  - ipywidgets>=7.7.1
  - jupyterlab>=4.2
  - lazy-loader>=0.4
  - matplotlib-base>=3.9  # plain matplotlib would pull in Qt
  - networkx>=3.3
  - numpy>=1.26
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10.1
  - psutil>=5.9
  - pygments>=2.17
  - hatchling>=1.27
  - hypothesis>=6.100
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist>=3.8
  - pip
  - pip:
      - -e .[test]
