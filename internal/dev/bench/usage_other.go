//go:build !linux

package main

import (
	"errors"
	"os/exec"
)

func runObserved(*exec.Cmd) (usage, error) {
	return usage{}, errors.New("the benchmark needs Linux, for /proc")
}
