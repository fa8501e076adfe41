# frozen_string_literal: true

module AugurAgent
  # The agent's own failures cost one line, and never a test.
  module Trouble
    def self.say(problem)
      return if @said

      @said = true
      # Kernel#warn is silent under -W0, and some suites make it raise.
      $stderr.write("augur: #{problem}; the tests run on, but findings may lack requests or lines\n")
    end

    # The block's value, or nil if it fails.
    def self.contained
      yield
    rescue StandardError => e
      say("the Ruby agent failed with #{e.class}")
      nil
    end
  end
end
