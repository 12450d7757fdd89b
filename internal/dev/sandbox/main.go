// Command sandbox runs a throw-away cluster with an operator until it is interrupted, to try things by hand.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/kubecr/terraform-provider-kubecr/internal/dev/definition"
	"github.com/kubecr/terraform-provider-kubecr/internal/dev/testcluster/operator"
)

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	cluster, err := operator.Start(ctx, definition.Definitions(definition.Newest))
	if err != nil {
		return err
	}
	fmt.Println("kubeconfig:", cluster.Kubeconfig)
	if operator.IsReal() {
		fmt.Println("operator's log:", cluster.Log)
	}
	<-ctx.Done()
	return cluster.Close()
}
