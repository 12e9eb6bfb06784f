// Not Go code: this file keeps `go test ./...` out of node_modules, which has some.
module github.com/pgnls/pgnls/editors/vscode

go 1.26.0
