// RUN: opt --split-inputfile
// OUTPUT:
irscope opt: error: unknown option 'split-inputfile'; did you mean 'split-input-file'?
exit status 1
