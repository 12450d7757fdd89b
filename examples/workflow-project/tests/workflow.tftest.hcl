run "a_parcel_is_booked_and_picked_up" {
  command = plan

  module {
    source = "./tests/simulate"
  }

  variables {
    scenario = {
      input     = { address = "1 Quay Street", weightInGrams = 800 }
      functions = { bookParcel = [{ result = { trackingNumber = "T-1" } }] }
      events    = [{ type = "parcel.picked-up", data = { driver = "van 7" } }]
    }
  }

  assert {
    condition     = output.run.status == "completed" && output.run.output.pickup == { driver = "van 7" }
    error_message = "The run must end with the pickup in its data."
  }

  assert {
    condition     = output.run.calls == [{ function = "bookParcel", arguments = { parcel = { address = "1 Quay Street", weightInGrams = 800 } } }]
    error_message = "The carrier must get the parcel, once."
  }

  # A run reads no file, so it warns that the input was not checked against the schema.
  assert {
    condition     = [for warning in output.run.warnings : warning if !strcontains(warning, "dataInputSchema")] == []
    error_message = join("\n", output.run.warnings)
  }
}

run "an_unavailable_carrier_is_asked_again" {
  command = plan

  module {
    source = "./tests/simulate"
  }

  variables {
    scenario = {
      input     = { address = "1 Quay Street", weightInGrams = 800 }
      functions = { bookParcel = [{ error = "503" }, { result = { trackingNumber = "T-1" } }] }
      events    = [{ type = "parcel.picked-up" }]
    }
  }

  assert {
    condition     = output.run.status == "completed" && output.run.path == ["Book", "Wait", "Book", "AwaitPickup"]
    error_message = "A 503 must lead to a second booking."
  }
}

run "a_refused_booking_fails_the_run" {
  command = plan

  module {
    source = "./tests/simulate"
  }

  variables {
    scenario = {
      input     = { address = "1 Quay Street", weightInGrams = 800 }
      functions = { bookParcel = [{ error = "400" }] }
    }
  }

  assert {
    condition     = output.run.status == "failed" && output.run.path == ["Book"]
    error_message = "A 400 must not be tried again."
  }
}

run "a_parcel_that_nobody_picks_up_is_cancelled" {
  command = plan

  module {
    source = "./tests/simulate"
  }

  variables {
    scenario = {
      input = { address = "1 Quay Street", weightInGrams = 800 }
      functions = {
        bookParcel   = [{ result = { trackingNumber = "T-1" } }]
        cancelParcel = [{ result = { cancelled = true } }]
      }
    }
  }

  assert {
    condition     = output.run.status == "completed" && output.run.calls[1] == { function = "cancelParcel", arguments = { trackingNumber = "T-1" } }
    error_message = "After the time-out, the booking must be cancelled."
  }
}
