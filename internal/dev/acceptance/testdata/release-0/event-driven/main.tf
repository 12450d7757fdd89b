terraform {
  required_providers {
    kubecr = {
      source = "kubecr/kubecr"
    }
  }
}

variable "kubeconfig" {
  description = "Path of the kubeconfig whose current context is the cluster to use."
  type        = string
}

variable "namespace" {
  description = "An existing namespace, with the Knative Brokers orders and payments in it."
  type        = string
  default     = "default"
}

provider "kubecr" {
  config_path = var.kubeconfig
}

locals {
  # The workflow's events and its sources are both made from this map, so they cannot disagree.
  consumed = {
    orderPlaced     = { type = "shop.order.placed", broker = "orders" }
    paymentReceived = { type = "shop.payment.received", broker = "payments" }
  }
  produced = {
    orderConfirmed = "shop.order.confirmed"
    orderExpired   = "shop.order.expired"
  }
}

resource "kubecr_sonataflow" "checkout" {
  name      = "checkout"
  namespace = var.namespace
  profile   = "preview"

  # In HCL, a workflow expression begins with $${ so that Terraform leaves it alone.
  flow = {
    description = "Confirms an order once it is paid, and lets it expire after an hour."
    version     = "1.0"
    start       = "AwaitOrder"

    events = concat(
      [for name, event in local.consumed : {
        name        = name
        kind        = "consumed"
        type        = event.type
        source      = "shop"
        correlation = [{ contextAttributeName = "orderid" }]
      }],
      [for name, type in local.produced : { name = name, kind = "produced", type = type, source = "checkout" }],
    )

    states = [
      {
        name       = "AwaitOrder"
        type       = "event"
        onEvents   = [{ eventRefs = ["orderPlaced"], eventDataFilter = { toStateData = "$${ .order }" } }]
        transition = "AwaitPayment"
      },
      {
        name     = "AwaitPayment"
        type     = "switch"
        timeouts = { eventTimeout = "PT1H" }
        eventConditions = [{
          eventRef = "paymentReceived"
          end      = { produceEvents = [{ eventRef = "orderConfirmed", data = "$${ .order }" }] }
        }]
        defaultCondition = {
          end = { produceEvents = [{ eventRef = "orderExpired", data = "$${ {id: .order.id} }" }] }
        }
      },
    ]
  }

  dynamic "source" {
    for_each = local.consumed

    content {
      event_type = source.value.type

      ref {
        api_version = "eventing.knative.dev/v1"
        kind        = "Broker"
        name        = source.value.broker
      }
    }
  }

  sink {
    ref {
      api_version = "eventing.knative.dev/v1"
      kind        = "Broker"
      name        = "orders"
    }
  }
}
