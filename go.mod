module github.com/irscope/irscope

go 1.26
