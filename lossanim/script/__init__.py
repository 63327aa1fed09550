"""From a lesson file to sentences, figures and beats."""
