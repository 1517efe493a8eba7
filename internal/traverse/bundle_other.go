//go:build !amd64 || purego

package traverse

var countPaths, handBack = countPathsGo, handBackGo
