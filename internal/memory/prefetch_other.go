//go:build !amd64

package memory

// Prefetch is a hint, which this architecture goes without.
func Prefetch[T any](*T) {}
