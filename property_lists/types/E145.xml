<?xml version="1.0" encoding="UTF-8"?>
<!-- Embraer ERJ 145. See docs/reference/types.md. -->
<PropertyList>
  <name>E145</name>
  <also>E135</also>
  <model>AI/Aircraft/ERJ145/ERJ145-AmericanEagle.xml</model>
  <model-origin>
    <forward-m>-1.93</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>29.73</length-m>
  <span-m>20.04</span-m>
  <nose-gear-forward-m>12.76</nose-gear-forward-m>
  <main-gear-forward-m>-1.94</main-gear-forward-m>
  <gear-track-m>4.04</gear-track-m>
  <door>
    <forward-m>9.92</forward-m>
    <right-m>-0.91</right-m>
    <up-m>1.56</up-m>
  </door>
  <wing-tip> <forward-m>-2.96</forward-m> <right-m>9.91</right-m> <up-m>2.07</up-m> </wing-tip>
  <tail-cone> <forward-m>-4.70</forward-m> <up-m>1.38</up-m> </tail-cone>
  <roof-m>1.47</roof-m> <belly-m>0.89</belly-m>
  <min-speed-kt>127</min-speed-kt>
  <approach-speed-kt>140</approach-speed-kt>
  <cruise-speed-kt>424</cruise-speed-kt>
  <max-speed-kt>465</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>2500</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>9</roll-deg-per-s>
  <runway-acceleration-mps2>2.0</runway-acceleration-mps2>
  <indicated-speed-kt>272</indicated-speed-kt>
  <cruise-climb-fpm>1760</cruise-climb-fpm>
  <cruise-altitude-ft>36300</cruise-altitude-ft>
  <endurance-h>4</endurance-h>
  <gear-below-kt>180</gear-below-kt>
  <hit-points>120</hit-points>
</PropertyList>
